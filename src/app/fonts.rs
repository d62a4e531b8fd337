//! The system's fonts, for names in scripts that the built-in fonts lack.

use std::sync::{Arc, LazyLock};

use egui::{FallbackRequest, FontData, FontInsert};
use fontdb::{Database, Stretch, Style, Weight};
use skrifa::{FontRef, MetadataProvider};

/// They are listed only when a letter is first missed, so a Latin mission starts no slower.
static INSTALLED: LazyLock<Database> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    fonts
});

/// The plainest installed font that can draw the letter.
pub fn fallback(request: &FallbackRequest<'_>) -> Option<FontInsert> {
    let letter = request.cluster.chars().next()?;
    let mut faces: Vec<_> = INSTALLED.faces().collect();
    faces.sort_by_key(|face| {
        let is_plain = face.style == Style::Normal && face.stretch == Stretch::Normal;
        let name = &face.post_script_name;
        (!is_plain, face.weight.0.abs_diff(Weight::NORMAL.0), !name.contains("Sans"), name)
    });
    faces.into_iter().find_map(|face| {
        let data = INSTALLED.with_face_data(face.id, |bytes, index| {
            let font = FontRef::from_index(bytes, index).ok()?;
            font.outline_glyphs().get(font.charmap().map(letter)?)?;
            Some(FontData::from_blob(Arc::new(bytes.to_vec()), index))
        })??;
        Some(FontInsert::new(&face.post_script_name, data, Vec::new()))
    })
}

#[cfg(test)]
mod tests {
    use egui::{Context, FontId};

    /// `make test` installs a font that has these.
    #[test]
    fn a_name_in_a_script_that_is_not_built_in_has_its_letters() {
        let has_letters = |context: &Context| {
            let mut has = false;
            let mut output = context.run_ui(Default::default(), |ui| {
                has = ui.fonts_mut(|fonts| fonts.has_glyphs(&FontId::default(), "გრდემლი"));
            });
            output.textures_delta.clear();
            has
        };
        let (plain, themed) = (Context::default(), Context::default());
        crate::app::theme::apply(&themed);
        assert_eq!([has_letters(&plain), has_letters(&themed)], [false, true]);
    }
}
