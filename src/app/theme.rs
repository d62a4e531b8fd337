//! The look that the screens share.

use egui::{
    Align2, Area, Color32, Context, FontId, Frame, Id, Margin, RichText, Stroke, TextStyle, Ui,
    vec2,
};

pub const TEXT: Color32 = Color32::from_rgb(232, 236, 240);
pub const FAINT: Color32 = Color32::from_rgb(156, 168, 180);
pub const SLATE: Color32 = Color32::from_rgb(17, 21, 26);
pub const EDGE: Color32 = Color32::from_rgb(58, 66, 76);
pub const ACCENT: Color32 = Color32::from_rgb(38, 104, 168);

pub fn apply(context: &Context) {
    context.set_theme(egui::Theme::Dark);
    context.add_font_provider(std::sync::Arc::new(super::fonts::fallback));
    context.options_mut(|options| {
        options.zoom_with_keyboard = false;
        // A second pass would fly the frame twice.
        options.max_passes = std::num::NonZero::<usize>::MIN;
    });
    context.all_styles_mut(|style| {
        style.text_styles.insert(TextStyle::Body, FontId::proportional(14.5));
        style.text_styles.insert(TextStyle::Button, FontId::proportional(14.5));
        style.text_styles.insert(TextStyle::Heading, FontId::proportional(26.0));
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.item_spacing = vec2(8.0, 5.0);
        style.interaction.selectable_labels = false;
        style.animation_time = 0.0;
        let visuals = &mut style.visuals;
        visuals.override_text_color = Some(TEXT);
        visuals.panel_fill = SLATE;
        visuals.faint_bg_color = Color32::from_rgb(23, 28, 35);
        visuals.selection.bg_fill = ACCENT;
        visuals.widgets.inactive.weak_bg_fill = Color32::from_rgb(40, 47, 57);
        visuals.widgets.inactive.bg_fill = Color32::from_rgb(50, 58, 70);
        visuals.widgets.noninteractive.bg_stroke = Stroke::new(1.0, EDGE);
    });
}

/// Keeps the screen between 720 and 900 points high and at least 1,200 wide, whatever the window.
pub fn fit(context: &Context) {
    let size = context.content_rect().size() * context.zoom_factor();
    let zoom = (size.y / size.y.clamp(720.0, 900.0)).min(size.x / 1200.0).max(0.3);
    if (zoom - context.zoom_factor()).abs() > 0.01 {
        context.set_zoom_factor(zoom);
    }
}

/// Smoked glass, for words over the world.
pub fn card() -> Frame {
    Frame::new()
        .fill(SLATE.gamma_multiply(0.88))
        .corner_radius(4)
        .inner_margin(Margin::symmetric(10, 6))
}

pub fn dialog() -> Frame {
    card().fill(SLATE.gamma_multiply(0.97)).stroke(Stroke::new(1.0, EDGE)).inner_margin(18)
}

/// Pins something to a corner, an edge or the middle of the screen.
pub fn pinned<R>(
    ui: &Ui,
    name: &str,
    anchor: Align2,
    offset: [f32; 2],
    add: impl FnOnce(&mut Ui) -> R,
) -> R {
    Area::new(Id::unique(name)).anchor(anchor, offset).show(ui.ctx(), add).inner
}

pub fn caption(text: impl ToString) -> RichText {
    RichText::new(text.to_string().to_uppercase())
        .monospace()
        .size(11.0)
        .extra_letter_spacing(1.0)
        .color(FAINT)
}

pub fn key_cap(ui: &mut Ui, name: &str) {
    let cap = Frame::new().fill(EDGE).corner_radius(3).inner_margin(Margin::symmetric(5, 1));
    cap.show(ui, |ui| {
        ui.add(egui::Label::new(RichText::new(name).monospace().size(12.0)).extend())
    });
}
