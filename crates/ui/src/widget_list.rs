//! Tells a script that drives the real window where each named widget is.

use egui::{Context, FullOutput};
use serde_json::{Value, json};
use std::path::PathBuf;

/// With `ARWIC_WIDGETS=FILE`, keeps FILE holding the last frame's accessibility tree as
/// `{"frame": N, "widgets": [{"name", "role", "xywh"}]}`, in pixels. What is typed into fields is left out.
pub(crate) fn write_if_asked(context: &Context) {
    if let Some(path) = std::env::var_os("ARWIC_WIDGETS") {
        context.enable_accesskit();
        context.add_plugin(WidgetList { path: path.into(), frame: 0 });
    }
}

struct WidgetList {
    path: PathBuf,
    frame: u64,
}

impl egui::Plugin for WidgetList {
    fn debug_name(&self) -> &'static str {
        "widget list"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let Some(tree) = &output.platform_output.accesskit_update else { return };
        let scale = f64::from(output.pixels_per_point);
        let widgets = tree.nodes.iter().filter_map(|(_, node)| {
            let name = if node.role() == egui::Role::Label { node.value() } else { node.label() }?;
            let bounds = node.bounds()?;
            let xywh =
                [bounds.x0, bounds.y0, bounds.width(), bounds.height()].map(|side| (side * scale).round());
            Some(json!({ "name": name, "role": format!("{:?}", node.role()), "xywh": xywh }))
        });
        self.frame += 1;
        let list = json!({ "frame": self.frame, "widgets": widgets.collect::<Value>() });
        // The script may read at any moment, so it must never see half a file. A failure is its to notice.
        let partial = self.path.with_extension("partial");
        let _ =
            std::fs::write(&partial, list.to_string()).and_then(|()| std::fs::rename(&partial, &self.path));
    }
}
