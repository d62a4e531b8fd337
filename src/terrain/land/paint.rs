//! The cover of each cell of a window. Sensors, charts and pictures all get theirs from here.

use std::ops::Range;

use super::features::{Cover, Features, Level, Line, LineKind};
use super::shape::{Bounds, Polygon, nearest_on_m};
use crate::geo::math::square;
use crate::geo::{Vec2, Vec3};

/// No tree stands this near the edge of a road.
const VERGE_M: f64 = 4.0;

/// Row by row from the south-west. A cell has the cover of its middle.
pub struct Painting {
    pub corner_m: Vec2,
    pub cell_m: f64,
    pub size: [usize; 2],
    pub cells: Vec<Cover>,
}

impl Cover {
    /// On a chart whose open ground has this red, green and blue, from 0 to 255.
    pub fn tint(self, open: Vec3) -> Vec3 {
        match self {
            Self::Open => open,
            Self::Forest => open.lerp(&Vec3::new(70.0, 128.0, 76.0), 0.55),
            Self::Water => Vec3::new(104.0, 156.0, 200.0),
            Self::Road => Vec3::new(232.0, 226.0, 206.0),
            Self::Building => Vec3::new(104.0, 72.0, 66.0),
        }
    }
}

impl Painting {
    /// Forest, water and open ground, with the lanes that roads cut through the trees.
    pub fn of_ground(land: &Features, corner_m: Vec2, cell_m: f64, size: [usize; 2]) -> Self {
        let cells = vec![Cover::Open; size[0] * size[1]];
        let mut painting = Self { corner_m, cell_m, size, cells };
        let window = painting.bounds();
        for pixels in &land.pixels {
            let [columns, rows] = painting.spans(pixels.bounds());
            for cell in rows.flat_map(|row| columns.clone().map(move |column| [column, row])) {
                let cover = pixels.cover(painting.middle_m(cell));
                cover
                    .into_iter()
                    .for_each(|cover| painting.cells[cell[1] * size[0] + cell[0]] = cover);
            }
        }
        for cover in [Cover::Forest, Cover::Water] {
            let areas = land.areas.iter().filter(|it| it.outline.bounds.meets(&window));
            areas.filter(|it| it.cover == cover).for_each(|it| painting.fill(&it.outline, cover));
        }
        for line in painting.lines(land) {
            let half_m = line.width_m / 2.0;
            match line.kind {
                LineKind::River => painting.stroke(line, half_m, |_| Cover::Water),
                LineKind::Stream => {}
                // From far enough off, a lane is lost among the trees.
                _ if cell_m > 4.0 * VERGE_M => {}
                LineKind::MainRoad | LineKind::Street | LineKind::Lane => {
                    let fell = |under| if under == Cover::Forest { Cover::Open } else { under };
                    painting.stroke(line, half_m + VERGE_M, fell)
                }
            }
        }
        painting
    }

    /// With streams, buildings and roads too. What would be too small to show is either drawn a
    /// cell wide or left out.
    pub fn of_all(land: &Features, corner_m: Vec2, cell_m: f64, size: [usize; 2]) -> Self {
        let mut painting = Self::of_ground(land, corner_m, cell_m, size);
        let (window, lines) = (painting.bounds(), painting.lines(land));
        let stroke = |painting: &mut Self, line: &Line, cover| {
            let (half_m, shown_to) =
                (line.width_m / 2.0, if line.width_m > 7.0 { 60.0 } else { 5.0 });
            if cell_m < shown_to * line.width_m {
                painting.stroke(line, half_m.max(0.55 * cell_m), |_| cover);
            }
        };
        for line in lines.iter().filter(|it| !it.kind.is_road()) {
            stroke(&mut painting, line, Cover::Water);
        }
        for line in lines.iter().filter(|it| it.kind.is_road()) {
            stroke(&mut painting, line, Cover::Road);
        }
        for building in land.buildings.iter().filter(|it| it.outline.bounds.meets(&window)) {
            painting.fill(&building.outline, Cover::Building);
            let bounds = building.outline.bounds;
            if (bounds.high_m - bounds.low_m).min() < cell_m {
                painting
                    .dab(Bounds::round(bounds.centre_m(), cell_m / 2.0), |_, _| Cover::Building);
            }
        }
        painting
    }

    pub fn at(&self, [column, row]: [usize; 2]) -> Cover {
        self.cells[row * self.size[0] + column]
    }

    pub fn middle_m(&self, [column, row]: [usize; 2]) -> Vec2 {
        self.corner_m + Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * self.cell_m
    }

    fn bounds(&self) -> Bounds {
        let size_m = Vec2::new(self.size[0] as f64, self.size[1] as f64) * self.cell_m;
        Bounds { low_m: self.corner_m, high_m: self.corner_m + size_m }
    }

    /// Those that can be seen from above.
    fn lines<'a>(&self, land: &'a Features) -> Vec<&'a Line> {
        let window = self.bounds().grown(self.cell_m + VERGE_M);
        let near = land.lines.iter().filter(|it| it.bounds.grown(it.width_m).meets(&window));
        near.filter(|line| line.level != Level::Tunnel).collect()
    }

    /// The cells whose middles are from one coordinate up to another.
    fn span(&self, axis: usize, from_m: f64, to_m: f64) -> Range<usize> {
        let cell = |at_m: f64| ((at_m - self.corner_m[axis]) / self.cell_m + 0.5) as usize;
        cell(from_m).min(self.size[axis])..cell(to_m).min(self.size[axis])
    }

    fn spans(&self, bounds: Bounds) -> [Range<usize>; 2] {
        [0, 1].map(|axis| self.span(axis, bounds.low_m[axis], bounds.high_m[axis]))
    }

    fn fill(&mut self, polygon: &Polygon, cover: Cover) {
        let mut crossings: Vec<(usize, f64)> = Vec::new();
        for [from_m, to_m] in polygon.edges_m() {
            for row in self.span(1, from_m.y.min(to_m.y), from_m.y.max(to_m.y)) {
                let share = (self.middle_m([0, row]).y - from_m.y) / (to_m.y - from_m.y);
                crossings.push((row, from_m.x + (to_m.x - from_m.x) * share));
            }
        }
        crossings.sort_unstable_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        for &[(row, west_m), (_, east_m)] in crossings.as_chunks().0 {
            let columns = self.span(0, west_m, east_m.max(west_m));
            self.cells[row * self.size[0]..][columns].fill(cover);
        }
    }

    fn stroke(&mut self, line: &Line, half_m: f64, over: impl Fn(Cover) -> Cover) {
        for leg_m in line.legs_m() {
            self.dab(Bounds::of(leg_m).grown(half_m), |at_m, under| {
                let is_on = (nearest_on_m(leg_m, at_m) - at_m).norm_squared() <= square(half_m);
                if is_on { over(under) } else { under }
            });
        }
    }

    fn dab(&mut self, bounds: Bounds, over: impl Fn(Vec2, Cover) -> Cover) {
        let [columns, rows] = self.spans(bounds);
        for row in rows {
            for column in columns.clone() {
                self.cells[row * self.size[0] + column] =
                    over(self.middle_m([column, row]), self.at([column, row]));
            }
        }
    }
}
