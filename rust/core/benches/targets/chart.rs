//! The comparison with bgolly as an SVG chart.

use crate::{Race, giga};

const SERIES: [(&str, &str); 3] =
    [("Torus Life", "#0f8b8d"), ("bgolly, unbounded", "#ec9a29"), ("bgolly, torus", "#a8a9ad")];

/// Bars on a logarithmic axis of cell updates a second.
pub fn svg(races: &[Race]) -> String {
    const LEFT: f64 = 170.0;
    const WIDTH: f64 = 540.0;
    const TOP: usize = 64;
    const GROUP: usize = 52;
    let exponents = races.iter().flat_map(|race| race.speeds).flatten().map(f64::log10);
    let lowest = exponents.clone().fold(f64::INFINITY, f64::min).floor();
    let highest = exponents.fold(lowest + 1.0, f64::max).ceil();
    let length = |speed: f64| (speed.log10() - lowest) / (highest - lowest) * WIDTH;
    let bottom = TOP + GROUP * races.len();

    let mut parts = vec![
        format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 760 {}" font-family="sans-serif" font-size="12">"#, bottom + 28),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        r#"<text x="12" y="24" font-size="15" font-weight="bold">Billions of cell updates a second (logarithmic)</text>"#.to_owned(),
    ];
    for (x, (name, colour)) in (LEFT as usize..).step_by(150).zip(SERIES) {
        parts.push(format!(r#"<rect x="{x}" y="38" width="12" height="12" fill="{colour}"/><text x="{}" y="49">{name}</text>"#, x + 18));
    }
    for speed in (lowest as i32..=highest as i32).map(|exponent| 10f64.powi(exponent)) {
        let x = LEFT + length(speed);
        parts.push(format!(r##"<path d="M{x:.0} {}V{bottom}" stroke="#ddd"/>"##, TOP - 4));
        parts.push(format!(
            r#"<text x="{x:.0}" y="{}" text-anchor="middle">{}</text>"#,
            bottom + 16,
            speed / 1e9
        ));
    }
    for (top, race) in (TOP..).step_by(GROUP).zip(races) {
        parts.push(format!(
            r#"<text x="{}" y="{}" text-anchor="end">{}</text>"#,
            LEFT - 8.0,
            top + 25,
            race.name
        ));
        for ((y, speed), (_, colour)) in (top..).step_by(14).zip(race.speeds).zip(SERIES) {
            let Some(width) = speed.map(length) else { continue };
            parts.push(format!(
                r#"<rect x="{LEFT}" y="{y}" width="{width:.1}" height="12" fill="{colour}"/>"#
            ));
            parts.push(format!(
                r#"<text x="{:.1}" y="{}" font-size="11">{}</text>"#,
                LEFT + width + 5.0,
                y + 10,
                giga(speed)
            ));
        }
    }
    parts.join("\n") + "\n</svg>\n"
}
