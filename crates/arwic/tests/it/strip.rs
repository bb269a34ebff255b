//! The loot strip, in the real window.

use crate::support::{Home, eventually};
use crate::window::Window;

/// Selects a stack and chooses part of it.
fn choose_amount(window: &Window, stack: &str, amount: u32) {
    window.click(stack);
    window.click("Amount");
    window.type_text(&amount.to_string());
    window.key("Return");
}

#[test]
fn a_chest_is_opened_scrolled_looted_filled_and_closed() {
    let home = Home::new();
    let window = Window::play(&home, &["demo", "--fresh"]);
    window.key("i");
    window.chat("/face 90");
    window.double_click("In view: Traveller's Chest");

    let [left, ..] = window.wait_for("Loot: Shield");
    window.click("Scroll right");
    eventually("the strip to scroll right", || window.find("Loot: Shield").filter(|&[x, ..]| x < left));
    let thumb = window.spot("Scroll thumb");
    window.drag(thumb, (thumb.0 - 200, thumb.1));
    eventually("the strip to scroll back", || window.find("Loot: Shield").filter(|&[x, ..]| x == left));

    window.double_click("Loot: Shield");
    window.wait_for("Pack: Shield");
    window.wait_until_gone("Loot: Shield");

    choose_amount(&window, "Loot: Apple ×50", 20);
    window.drag_onto("Loot: Apple ×50", "Pack: empty");
    window.wait_for("Loot: Apple ×30");
    choose_amount(&window, "Pack: Apple ×20", 7);
    window.drag_onto("Pack: Apple ×20", "Loot: Helmet");
    window.wait_for("Pack: Apple ×13");
    window.wait_for("Loot: Apple ×7");
    window.picture("strip");

    window.click("Nested pack");
    window.wait_for("Loot: Key");
    window.click("Close the container");
    window.wait_until_gone("Open container");
}
