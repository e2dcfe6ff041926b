//! Godot's version numbers.

/// A release such as `4.6.3.stable` or `4.5.rc1`.
pub struct Version {
    numbers: Vec<u32>,
    status: String,
}

impl Version {
    /// Reads what `godot --version` prints, such as `4.4.1.stable.official.49a5bc7b6`.
    pub fn parse(line: &str) -> Option<Self> {
        let parts = line.trim().split('.');
        let numbers: Vec<u32> = parts.clone().map_while(|part| part.parse().ok()).collect();
        let status = parts.clone().nth(numbers.len())?.to_owned();
        (numbers.len() >= 2).then_some(Self { numbers, status })
    }

    pub fn is_supported(&self) -> bool {
        self.numbers[0] == 4 && self.numbers[1] >= 4
    }

    /// As downloads are named: `4.4.1-stable`.
    pub fn tag(&self) -> String {
        let numbers: Vec<String> = self.numbers.iter().map(u32::to_string).collect();
        format!("{}-{}", numbers.join("."), self.status)
    }

    /// As the folder of export templates is named: `4.4.1.stable`.
    pub fn templates_folder(&self) -> String {
        self.tag().replace('-', ".")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_real_builds_print() {
        for (line, tag, supported) in [
            ("4.6.3.stable.debian4.6.3+ds-2", "4.6.3-stable", true),
            ("4.4.stable.official.4c311cbee\r", "4.4-stable", true),
            ("4.10.rc1.mono.official", "4.10-rc1", true),
            ("4.3.stable.official.77dcf97d8", "4.3-stable", false),
            ("3.5.2.stable.custom_build", "3.5.2-stable", false),
        ] {
            let version = Version::parse(line).unwrap();
            assert_eq!((version.tag().as_str(), version.is_supported()), (tag, supported));
        }
        for line in ["", "4", "4.stable", "4.4", "Fontconfig error: no fonts."] {
            assert!(Version::parse(line).is_none(), "{line}");
        }
    }
}
