//! The names of what a request can state. Each front end spells them in its own way.

/// Declares each key beside its name in JSON.
macro_rules! keys {
    ($($(#[$about:meta])* $key:ident = $word:literal),+ $(,)?) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Key { $($(#[$about])* $key),+ }

        impl Key {
            pub(crate) fn word(self) -> &'static str {
                match self { $(Self::$key => $word),+ }
            }
        }
    };
}

keys! {
    Ask = "ask", Text = "text", Rules = "rules", RulesToml = "rules_toml",
    Card = "card", Open = "open", Filled = "filled", Upper = "upper", Yahtzee = "yahtzee", Total = "total",
    UpperBonus = "upper_bonus", State = "state",
    Dice = "dice", Roll = "roll", RollsLeft = "rolls_left", ExtraSpin = "extra_spin", Spin = "spin", Held = "held",
    Target = "target", Against = "against", AgainstScore = "against_score", Field = "field", Quick = "quick",
    ThisTurn = "this_turn",
    All = "all", Top = "top", Why = "why", Versus = "versus",
    Score = "score", ByBox = "by_box", Chart = "chart", Sets = "sets", Toml = "toml", Length = "length",
    Record = "record", Player = "player", Points = "points", Move = "move",
    PlayerColumn = "player_column", GameColumn = "game_column",
    Players = "players", Bots = "bots", Cards = "cards", Seed = "seed", BotSeed = "bot_seed", Coach = "coach",
    Threshold = "threshold", Input = "input", Date = "date",
    Seat = "seat", Box = "box", Records = "records", Brief = "brief", Theme = "theme", Change = "change",
    DeferBots = "defer_bots",
    /// No request has this or those below: they are set where the engine is made, or in the rules.
    File = "file", CardFile = "card_file", CardOf = "card_of", Table = "table", MaxMemory = "max_memory", Reels = "slots.reels",
}

/// A key with a value, as a message suggests it or a question to paste has it.
#[derive(Clone, Debug)]
pub(crate) struct Setting {
    pub(crate) key: Key,
    pub(crate) value: SettingValue,
}

#[derive(Clone, Debug)]
pub(crate) enum SettingValue {
    On,
    /// Digits, or a letter that stands for some.
    Number(String),
    Text(String),
    /// The values of a key that is given once for each.
    Each(Vec<String>),
}

impl Key {
    pub(crate) fn on(self) -> Setting {
        Setting { key: self, value: SettingValue::On }
    }

    pub(crate) fn number(self, number: impl ToString) -> Setting {
        Setting { key: self, value: SettingValue::Number(number.to_string()) }
    }

    pub(crate) fn text(self, text: impl ToString) -> Setting {
        Setting { key: self, value: SettingValue::Text(text.to_string()) }
    }

    pub(crate) fn each(self, values: impl IntoIterator<Item = impl ToString>) -> Setting {
        Setting { key: self, value: SettingValue::Each(values.into_iter().map(|value| value.to_string()).collect()) }
    }
}
