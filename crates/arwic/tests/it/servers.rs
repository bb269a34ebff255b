//! `arwic servers`.

use crate::support::Home;
use serde_json::json;

#[test]
fn a_launchers_list_is_printed_as_json_and_as_harmless_text() {
    let home = Home::new();
    let item =
        "<ServerItem><name>Red&#x1b;[31m</name><connect_string>a.example:9050</connect_string></ServerItem>";
    std::fs::write(home.path().join("list.xml"), format!("<ArrayOfServerItem>{item}</ArrayOfServerItem>"))
        .unwrap();
    let listed = json!([{"name": "Red\u{1b}[31m", "host": "a.example", "port": 9050}]);
    assert_eq!(home.json(&["servers", "list.xml", "--json"]), listed);
    let text = home.stdout(&["servers", "list.xml"]);
    assert!(text.contains("a.example:9050") && !text.contains('\u{1b}'), "{text:?}");
    assert!(home.error(&["servers", "missing.xml"], 1).contains("missing.xml"));
}
