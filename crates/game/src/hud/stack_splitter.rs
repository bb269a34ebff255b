//! The slider that chooses how much of the selected stack to move.

use arwic_client::Session;
use arwic_wire::ObjectId;
use egui::{DragValue, Slider, Ui};

struct Choice {
    stack: ObjectId,
    size: u32,
    amount: u32,
}

#[derive(Default)]
pub(crate) struct StackSplitter(Option<Choice>);

impl StackSplitter {
    /// Resets the amount to the whole stack when another stack is selected or its size changes.
    pub(crate) fn sync(&mut self, session: &Session) {
        let selected = session.selection().and_then(|object| Some((object.id, object.stack()?)));
        let selected = selected.filter(|&(_, size)| size > 1);
        if selected != self.0.as_ref().map(|choice| (choice.stack, choice.size)) {
            self.0 = selected.map(|(stack, size)| Choice { stack, size, amount: size });
        }
    }

    /// The part of `item` that is chosen. `None` is all of it.
    pub(super) fn amount_of(&self, item: ObjectId) -> Option<u32> {
        self.0
            .as_ref()
            .filter(|choice| choice.stack == item && choice.amount < choice.size)
            .map(|choice| choice.amount)
    }

    pub(crate) fn show(&mut self, ui: &mut Ui) {
        let Some(Choice { size, amount, .. }) = &mut self.0 else { return };
        ui.horizontal(|ui| {
            ui.weak("Move");
            ui.spacing_mut().slider_width = 130.0;
            ui.add(Slider::new(amount, 1..=*size).show_value(false)).accessible_name("Part of the stack");
            ui.add(DragValue::new(amount).range(1..=*size)).accessible_name("Amount");
            ui.weak(format!("of {size}"));
        });
    }
}
