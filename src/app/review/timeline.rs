//! The lanes under the picture. Dragging over them scrubs.

use egui::{
    Align2, Color32, FontId, Painter, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use super::act::Act;
use super::debrief::Debrief;
use super::playhead::Playhead;
use crate::app::theme::{EDGE, FAINT, TEXT};
use crate::displays::{AMBER, clock};
use crate::record::Bookmark;
use crate::record::story::{self, Lane, Parting, Span};

const TITLES: f32 = 132.0;
const ROW: f32 = 16.0;
/// With more lanes than this, only the chosen seat's and the shared ones are shown.
const MOST_LANES: usize = 9;
/// A click this near the start of something goes to that start.
const SNAP: f32 = 3.0;

pub fn show(
    ui: &mut Ui,
    run: &Debrief,
    other: Option<(&Debrief, Option<&Parting>)>,
    seat: usize,
    playhead: &Playhead,
    bookmarks: &[Bookmark],
) -> Option<Act> {
    let lanes = lanes(run, other.map(|(other, _)| other), seat);
    let size = vec2(ui.available_width(), ROW * (lanes.len() + 1) as f32);
    let (mut area, _) = ui.allocate_exact_size(size, Sense::hover());
    area.min.x += TITLES;
    let mut response = ui.interact(area, ui.scope_id().with("lanes"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, "Timeline"));
    let (painter, scale) = (ui.painter(), Scale { area, end_s: playhead.end_s.max(1.0) });

    scale.ruler(painter);
    for (row, (title, lane)) in (1..).zip(&lanes) {
        scale.lane(painter, area.top() + ROW * row as f32, title, lane);
    }
    let parting =
        other.and_then(|(_, parting)| parting).map(|parting| (parting.time_s, Color32::LIGHT_RED));
    for (time_s, colour) in bookmarks.iter().map(|mark| (mark.t, AMBER)).chain(parting) {
        painter.vline(scale.x(time_s), area.y_range(), Stroke::new(1.0, colour));
        painter.circle_filled(pos2(scale.x(time_s), area.top() + 5.0), 4.0, colour);
    }
    painter.vline(scale.x(playhead.time_s()), area.y_range(), Stroke::new(2.0, TEXT));

    let pointer = response.interact_pointer_pos().or(response.hover_pos())?;
    let lane = lanes.get((((pointer.y - area.top()) / ROW) as usize).wrapping_sub(1));
    let spans = || lane.into_iter().flat_map(|(_, lane)| &lane.spans);
    let start = spans().find(|span| (scale.x(span.from_s) - pointer.x).abs() <= SNAP);
    let time_s = scale.time_s(pointer.x);
    if let Some(span) =
        start.or_else(|| spans().find(|span| (span.from_s..span.to_s).contains(&time_s)))
    {
        response =
            response.on_hover_text_at_pointer(format!("{}  {}", clock(span.from_s), span.words));
    }
    match start {
        Some(span) if response.clicked() => Some(Act::Seek(span.from_s)),
        _ => response.interact_pointer_pos().map(|_| Act::Seek(time_s)),
    }
}

fn lanes<'a>(run: &'a Debrief, other: Option<&'a Debrief>, seat: usize) -> Vec<(String, &'a Lane)> {
    let crowded = other.is_some() || run.lanes.len() > MOST_LANES;
    let letter = if other.is_some() { "A  " } else { "" };
    let shown = run.lanes.iter().filter(|lane| !crowded || lane.seat.is_none_or(|of| of == seat));
    let mut lanes = Vec::new();
    for lane in shown {
        lanes.push((format!("{letter}{}", lane.title), lane));
        let twin = other.and_then(|other| other.lanes.iter().find(|one| one.title == lane.title));
        lanes.extend(twin.map(|twin| (format!("B  {}", twin.title), twin)));
    }
    lanes
}

struct Scale {
    area: Rect,
    end_s: f64,
}

impl Scale {
    fn x(&self, time_s: f64) -> f32 {
        self.area.left() + (time_s / self.end_s) as f32 * self.area.width()
    }

    fn time_s(&self, x: f32) -> f64 {
        f64::from((x - self.area.left()) / self.area.width()) * self.end_s
    }

    fn ruler(&self, painter: &Painter) {
        let step_s = story::tick_step_s(self.end_s);
        for time_s in (0..).map(|count| f64::from(count) * step_s).take_while(|t| *t < self.end_s) {
            let top = pos2(self.x(time_s), self.area.top());
            painter.vline(top.x, self.area.y_range(), Stroke::new(1.0, EDGE));
            let font = FontId::monospace(10.5);
            painter.text(top + vec2(4.0, 0.0), Align2::LEFT_TOP, clock(time_s), font, FAINT);
        }
    }

    fn lane(&self, painter: &Painter, top: f32, title: &str, lane: &Lane) {
        let (rows, font) = (top..=top + ROW - 2.0, FontId::proportional(11.5));
        let strip = Rect::from_x_y_ranges(self.area.x_range(), rows.clone());
        painter.text(
            strip.left_center() - vec2(8.0, 0.0),
            Align2::RIGHT_CENTER,
            title,
            font.clone(),
            FAINT,
        );
        painter.rect_filled(strip, 0, Color32::from_white_alpha(8));
        for Span { from_s, to_s, label, colour: [red, green, blue], .. } in &lane.spans {
            let left = self.x(*from_s);
            let bar =
                Rect::from_x_y_ranges(left..=(self.x(*to_s) - 0.5).max(left + 2.0), rows.clone());
            painter.rect_filled(bar, 0, Color32::from_rgb(*red, *green, *blue));
            if bar.width() > 5.8 * label.len() as f32 + 4.0 {
                let at = bar.left_center() + vec2(3.0, 0.0);
                painter.text(at, Align2::LEFT_CENTER, label, font.clone(), Color32::WHITE);
            }
        }
    }
}
