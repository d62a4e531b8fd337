//! The two maps: the whole sortie, and the target area. The page's script moves the units.

use std::io;

use super::relief;
use crate::geo::math::{log10, pow};
use crate::geo::{TICKS_PER_S, Vec2};
use crate::record::text::escape;
use crate::record::tracks::things;
use crate::record::{Post, Trace, story};
use crate::seat::Class;
use crate::terrain::Terrain;
use crate::terrain::land::Bounds;

const SIZE_PX: [usize; 2] = [560, 440];
/// A longer run is sampled less often than once a second.
const MOST_SAMPLES: u32 = 2400;
/// What is on the ground needs only one in so many of the samples.
const GROUND_THINNING: u32 = 4;
/// Of all that flies, and of all that does not. A larger scene is sampled less often.
const MOST_PLACES: u64 = 60_000;

/// A body or a munition, and where it went.
struct Track {
    name: String,
    /// Its index among the actors; `None` for a munition.
    actor: Option<usize>,
    flies: bool,
    places_m: Vec<(f64, Vec2)>,
}

pub fn maps(trace: &Trace) -> io::Result<String> {
    let (cast, tracks) = (&trace.cast, tracks(trace));
    let terrain = trace.terrain().ok();
    let places_m = |wanted: &dyn Fn(&Track) -> bool| -> Vec<Vec2> {
        let chosen = tracks.iter().filter(|track| wanted(track));
        chosen.flat_map(|track| &track.places_m).map(|(_, place_m)| *place_m).collect()
    };
    let mut near_m = places_m(&|track| {
        track.actor.map(|actor| &cast.actors[actor]).is_some_and(|actor| match &cast.objective {
            _ if actor.post == Some(Post::Jtac) => !track.flies,
            Some(group) => actor.group == *group,
            None => !track.flies,
        })
    });
    near_m.extend(impacts_m(trace));
    let mut html = String::new();
    for (title, places_m) in
        [("The whole sortie", places_m(&|_| true)), ("The target area", near_m)]
    {
        if let Some(sheet) = Sheet::around(&places_m) {
            let svg = sheet.svg(trace, &tracks, terrain.as_deref(), title)?;
            html += &format!(
                "<figure><figcaption class=\"caption\">{title}</figcaption>{svg}</figure>\n"
            );
        }
    }
    Ok(format!(
        "<div class=\"columns\">{html}</div>\n<p class=\"faint\">North is up. \
         <span class=\"blue\">Blue</span>, <span class=\"red\">red</span> and \
         <span class=\"neutral\">neutral</span> units turn black when destroyed. \
         <span class=\"munition\">Bombs and missiles</span> are violet, and a ring is an impact. {}</p>",
        escape(&terrain.map(|it| it.land().credit()).unwrap_or_default())
    ))
}

fn impacts_m(trace: &Trace) -> impl Iterator<Item = Vec2> {
    let map = trace.cast.map();
    story::attacks(trace).into_iter().filter_map(move |one| Some(map.project(one.impact?.place)))
}

fn tracks(trace: &Trace) -> Vec<Track> {
    let mut tracks: Vec<Track> = (trace.cast.actors.iter().enumerate())
        .map(|(index, actor)| Track {
            name: actor.name.to_string(),
            actor: Some(index),
            flies: actor.class == Class::Aircraft,
            places_m: Vec::new(),
        })
        .collect();
    let (bodies, end_s) = (tracks.len(), trace.end.0 / TICKS_PER_S);
    let least_step_s = |flies: bool| {
        let count = tracks.iter().filter(|track| track.flies == flies).count() as u64;
        (count * u64::from(end_s)).div_ceil(MOST_PLACES) as u32
    };
    let step_s = least_step_s(true).max(1 + end_s / MOST_SAMPLES);
    let thinning = least_step_s(false).div_ceil(step_s).max(GROUND_THINNING);
    let frames = (0..).zip(trace.frames(step_s * TICKS_PER_S));
    for (count, frame) in frames.chain(trace.frame(trace.end).map(|last| (0, last))) {
        for (index, thing) in things(&frame).enumerate() {
            let known =
                || Some(bodies + tracks[bodies..].iter().position(|one| one.name == thing.name)?);
            let index =
                Some(index).filter(|&index| index < bodies).or_else(known).unwrap_or(tracks.len());
            if index == tracks.len() {
                let name = thing.name.to_string();
                tracks.push(Track { name, actor: None, flies: true, places_m: Vec::new() });
            }
            let (track, now) = (&mut tracks[index], (frame.time_s, thing.position_m.xy()));
            match &mut track.places_m[..] {
                [_, ..] if thing.is_away => {}
                _ if !track.flies && count % thinning != 0 => {}
                [.., before, last] if before.1 == now.1 && last.1 == now.1 => *last = now,
                _ => track.places_m.push(now),
            }
        }
    }
    tracks
}

struct Sheet {
    centre_m: Vec2,
    pixel_m: f64,
}

impl Sheet {
    fn around(places_m: &[Vec2]) -> Option<Self> {
        let low_m = places_m.iter().copied().reduce(|a, b| a.inf(&b))?;
        let high_m = places_m.iter().copied().reduce(|a, b| a.sup(&b))?;
        let pixel_m = (high_m - low_m).component_div(&Self::size()).max() * 1.25;
        Some(Self { centre_m: low_m.lerp(&high_m, 0.5), pixel_m: pixel_m.max(4.0) })
    }

    fn size() -> Vec2 {
        SIZE_PX.map(|side| side as f64).into()
    }

    fn may_show(&self, track: &Track) -> bool {
        let half_m = Self::size() * self.pixel_m / 2.0;
        let offsets_m = || track.places_m.iter().map(|(_, place_m)| place_m - self.centre_m);
        (0..2).all(|axis| {
            offsets_m().any(|it| it[axis] < half_m[axis])
                && offsets_m().any(|it| it[axis] > -half_m[axis])
        })
    }

    fn point(&self, place_m: Vec2) -> String {
        let offset = (place_m - self.centre_m) / self.pixel_m;
        format!("{:.1},{:.1}", Self::size().x / 2.0 + offset.x, Self::size().y / 2.0 - offset.y)
    }

    fn line(&self, class: &str, places_m: impl IntoIterator<Item = Vec2>) -> String {
        let points: Vec<_> = places_m.into_iter().map(|place_m| self.point(place_m)).collect();
        format!("<polyline class=\"{class}\" points=\"{}\"/>", points.join(" "))
    }

    fn svg(
        &self,
        trace: &Trace,
        tracks: &[Track],
        terrain: Option<&Terrain>,
        title: &str,
    ) -> io::Result<String> {
        let (cast, [width, height]) = (&trace.cast, SIZE_PX);
        let mut svg = format!(
            "<svg class=\"map\" viewBox=\"0 0 {width} {height}\" role=\"img\" aria-label=\"{title}\">"
        );
        if let Some(terrain) = terrain {
            let address = relief::picture(terrain, SIZE_PX, &|column, row| {
                let offset = Vec2::new(column, row) - Self::size() / 2.0;
                self.centre_m + Vec2::new(offset.x, -offset.y) * self.pixel_m
            })?;
            svg += &format!("<image width=\"{width}\" height=\"{height}\" href=\"{address}\"/>");
            svg.extend(self.names(terrain));
        }
        svg.extend(cast.roads_m.iter().map(|road_m| self.line("road", road_m.iter().copied())));
        svg.extend(cast.runways_m.iter().map(|ends_m| self.line("runway", *ends_m)));
        for (name, place_m) in &cast.points_m {
            svg += &format!(
                "<g transform=\"translate({})\"><path d=\"M0-5 5 4H-5Z\" fill=\"none\" \
                 stroke=\"#39424b\"/><text x=\"8\" y=\"4\">{}</text></g>",
                self.point(*place_m),
                escape(name)
            );
        }
        let shown = tracks.iter().rev().filter(|track| self.may_show(track));
        svg.extend(shown.filter_map(|track| self.unit(trace, track)));
        for (number, attack) in (1..).zip(story::attacks(trace)) {
            let Some(impact) = attack.impact else { continue };
            svg += &format!(
                "<g data-from=\"{}\" transform=\"translate({})\"><title>{}</title>\
                 <circle class=\"impact\" r=\"8\"/><text x=\"-3\" y=\"21\">{number}</text></g>",
                impact.event.t,
                self.point(cast.map().project(impact.place)),
                escape(&impact.event.words())
            );
        }
        Ok(svg + &self.scale() + "</svg>")
    }

    fn names(&self, terrain: &Terrain) -> impl Iterator<Item = String> {
        let half_m = Self::size() * self.pixel_m / 2.0;
        let bounds = Bounds::of([self.centre_m - half_m, self.centre_m + half_m]);
        terrain.land().labels(bounds, self.pixel_m).into_iter().map(|it| {
            let (at, name) = (self.point(it.centre_m), escape(&it.name));
            format!("<text transform=\"translate({at})\" text-anchor=\"middle\" font-style=\"italic\">{name}</text>")
        })
    }

    /// Drawn as it ended, so that the page reads without its script.
    fn unit(&self, trace: &Trace, track: &Track) -> Option<String> {
        let actors = &trace.cast.actors;
        let (actor, name) = (track.actor.map(|at| &actors[at]), escape(&track.name));
        let (&(_, last_m), side) =
            (track.places_m.last()?, actor.map_or("munition".into(), |one| one.side.to_string()));
        let outline = match actor.map(|actor| actor.class) {
            None => "M0-4 3 3H-3Z",
            Some(Class::Aircraft) => "M0-10 7 7 0 3-7 7Z",
            Some(Class::Person) => "M0-6 5.5 4H-5.5Z",
            Some(Class::Building) => "M-3 3V-1L0-4 3-1V3Z",
            Some(Class::Vehicle | Class::Ship) => "M0-5 5 0 0 5-5 0Z",
        };
        // Close up, a group is named by its leader. From afar only aircraft are named.
        let leads =
            track.actor.is_some_and(|at| at == 0 || actors[at - 1].group != actors[at].group);
        let label = match actor {
            Some(_) if track.flies => name.clone(),
            Some(actor) if leads && self.pixel_m < 40.0 => escape(&actor.group),
            _ => String::new(),
        };
        let loss = track.actor.and_then(|at| trace.events_of(at).find(|event| event.is_loss()));
        let (state, lost) = loss.map_or(("", String::new()), |loss| {
            (" destroyed", format!(" data-lost=\"{}\"", loss.t))
        });
        let samples =
            track.places_m.iter().map(|(t, at_m)| format!("{t:.1},{}", self.point(*at_m)));
        Some(format!(
            "<g class=\"{side}\" data-track=\"{}\"{lost}>{}<polyline class=\"tail\"/>\
             <g class=\"unit{state}\" transform=\"translate({})\"><title>{name}</title>\
             <path class=\"{}\" d=\"{outline}\"/><text x=\"8\" y=\"-7\">{label}</text></g></g>\n",
            samples.collect::<Vec<_>>().join(" "),
            self.line("track", track.places_m.iter().map(|(_, place_m)| *place_m)),
            self.point(last_m),
            if track.flies { "flies" } else { "stands" },
        ))
    }

    /// A bar of a round number of kilometres.
    fn scale(&self) -> String {
        let most_m = self.pixel_m * 140.0;
        let power_m = pow(10.0, log10(most_m).floor());
        let round_m =
            [5.0, 2.0].into_iter().find(|step| step * power_m <= most_m).unwrap_or(1.0) * power_m;
        let length = round_m / self.pixel_m;
        format!(
            "<g transform=\"translate(14,{})\"><path d=\"M0-5V0H{length:.1}V-5\" fill=\"none\" \
             stroke=\"#1b232c\" stroke-width=\"1.5\"/><text x=\"{:.1}\">{} km</text></g>",
            SIZE_PX[1] - 14,
            length + 6.0,
            round_m / 1000.0
        )
    }
}
