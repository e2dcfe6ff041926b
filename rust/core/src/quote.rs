//! Users' text inside our messages.

/// `text` in quotes, cut short if it is long, with control characters escaped.
pub(crate) fn quote(text: &str) -> String {
    const LONGEST: usize = 110;
    if text.is_empty() {
        return "nothing".into();
    }
    let mut quoted = String::from('"');
    for (at, character) in text.chars().enumerate() {
        match character {
            _ if at == LONGEST => return quoted + "...\"",
            _ if character.is_control() => quoted.extend(character.escape_default()),
            _ => quoted.push(character),
        }
    }
    quoted + "\""
}
