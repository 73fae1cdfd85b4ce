//! Quotes and splits command lines as the platform's shell does, for commands that the user may paste and for `exec:`
//! bots. Both kinds of shell are compiled everywhere, so that both are tested.

use std::path::Path;

use crate::text::escape_controls;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shell {
    Posix,
    /// `cmd.exe`, and the way that a Windows program splits what it is passed.
    Cmd,
}

impl Shell {
    pub const HERE: Self = if cfg!(windows) { Self::Cmd } else { Self::Posix };

    /// An argument for a command that the reader may paste.
    pub fn quote(self, text: &str) -> String {
        let is_safe = |c: char| c.is_alphanumeric() || "-_./,=:".contains(c) || (c == '\\' && self == Self::Cmd);
        match self {
            _ if !text.is_empty() && text.chars().all(is_safe) => text.to_owned(),
            Self::Posix if text.contains(['"', '$', '`', '\\', '!']) => format!("'{}'", text.replace('\'', r"'\''")),
            Self::Posix => format!("\"{text}\""),
            // Quotes do not hide a % from cmd.exe, so it stands outside them, after a caret.
            Self::Cmd => text.split('%').map(in_windows_quotes).collect::<Vec<_>>().join("^%"),
        }
    }

    /// A path for a command that the reader may paste, where it is taken for neither a flag nor a preset.
    pub fn path(self, path: &Path) -> String {
        let name = path.display().to_string();
        let is_clear = !name.starts_with(['-', ' ']) && name.contains(['.', '/', '\\']);
        self.quote(&escape_controls(&if is_clear { name } else { Path::new(".").join(path).display().to_string() }))
    }

    /// The program and the arguments of a command, unless a quote is left open.
    pub fn split(self, command: &str) -> Option<Vec<String>> {
        match self {
            Self::Posix => shell_words::split(command).ok(),
            // Backslashes separate folders, so they are hidden from the splitter as NUL, which no command can hold.
            Self::Cmd => {
                let words = shell_words::split(&command.replace('\\', "\0")).ok()?;
                Some(words.iter().map(|word| word.replace('\0', "\\")).collect())
            }
        }
    }
}

/// A quote inside is doubled, and so are the backslashes before any quote.
fn in_windows_quotes(text: &str) -> String {
    let closed = |piece: &str| format!("\"{piece}{}\"", &piece[piece.trim_end_matches('\\').len()..]);
    text.split('"').map(closed).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn posix_arguments_are_never_expanded() {
        assert_eq!(Shell::Posix.quote("ones=3"), "ones=3");
        assert_eq!(Shell::Posix.quote("ones=3 y=0"), "\"ones=3 y=0\"");
        assert_eq!(Shell::Posix.quote("$(it's)"), r"'$(it'\''s)'");
        assert_eq!(Shell::Posix.quote("a!b"), "'a!b'");
    }

    #[test]
    fn cmd_arguments_have_only_the_quotes_that_it_takes() {
        for (text, quoted) in [
            (r"C:\games\1.txt", r"C:\games\1.txt"),
            (r"C:\My Games\it's $1.txt", r#""C:\My Games\it's $1.txt""#),
            (r"C:\My Games\", r#""C:\My Games\\""#),
            (r#"name="a&b\""#, r#""name=""a&b\\""""#),
            ("a%PATH%b", r#""a"^%"PATH"^%"b""#),
            ("", r#""""#),
        ] {
            assert_eq!(Shell::Cmd.quote(text), quoted);
        }
    }

    #[test]
    fn a_backslash_escapes_on_posix_and_separates_folders_on_windows() {
        assert_eq!(Shell::Posix.split(r"python my\ bot.py").unwrap(), ["python", "my bot.py"]);
        let words = Shell::Cmd.split(r#"C:\py\python.exe "D:\my bots\a.py" '\\host\b' c\"#).unwrap();
        assert_eq!(words, [r"C:\py\python.exe", r"D:\my bots\a.py", r"\\host\b", r"c\"]);
        assert_eq!([Shell::Posix, Shell::Cmd].map(|shell| shell.split("a 'b")), [None, None]);
    }
}
