//! A player's whole evening, in the real window.

use crate::support::{Home, eventually};
use crate::window::Window;

#[test]
fn an_evening_in_the_demo_is_all_there_on_coming_back() {
    let home = Home::new();
    let window = Window::play(&home, &[]);
    log_off(&window);
    window.click("New character");
    window.wait_for("Name field");
    window.type_text("Rowan");
    window.picture("creation");
    window.click("Create");
    window.click("Enter the world");
    window.arrive();
    window.wait_for("Rowan");

    // The cottage's doorway is at 144, 171, and faces west.
    window.chat("/goto 142 171");
    window.wait_for("Tile 142, 171");
    window.chat("/face 90");
    window.hold_until("w", |(x, _)| x >= 147);
    window.picture("cottage");

    window.key("i");
    window.double_click("Pack: Wand");
    window.wait_for("Worn: Wand");
    window.double_click("Pack: Sword");
    window.wait_for("Worn: Sword");
    kill_and_loot(&window);

    window.chat("/use Trader");
    window.click("Selling");
    let purse = coins(&window);
    window.picture("shop");
    window.click("Sell Pelt");
    window.wait_until_gone("Pack: Pelt");
    let purse = eventually("the trader to pay", || Some(coins(&window)).filter(|&now| now > purse));
    window.key("Escape");

    window.chat("/use Portal to the Summit");
    let summit = eventually("the portal", || Some(window.tile()).filter(|&(_, y)| y < 80));
    window.picture("summit");
    log_off(&window);
    window.quit();

    let window = Window::play(&home, &[]);
    window.wait_for("Rowan");
    assert_eq!(window.tile(), summit);
    window.key("i");
    window.wait_for("Worn: Sword");
    assert_eq!((coins(&window), window.find("Pack: Pelt")), (purse, None));
}

fn kill_and_loot(window: &Window) {
    window.chat("/select Rabbit");
    // This comes before the attack, since on a slow machine the rabbit could be dead by the next frame.
    window.wait_for("% health");
    window.key("r");
    window.picture("fight");
    window.wait_for("In view: Corpse");
    window.chat("/use Corpse of Rabbit");
    window.wait_for("Loot: Pelt");
    window.click("Take all");
    window.wait_for("Pack: Pelt");
    window.wait_for("Pack: Coin");
}

fn log_off(window: &Window) {
    window.click("Menu");
    window.click("Log off");
    window.wait_for("New character");
}

fn coins(window: &Window) -> u32 {
    let read = |name: &str| name.strip_suffix(" coins")?.parse().ok();
    eventually("the purse to show", || window.widgets().iter().find_map(|(name, _)| read(name)))
}
