use super::*;

fn rules(spec: &str) -> Rules {
    spec.parse().unwrap()
}

/// What the dice make in each box that they may go in.
fn entries(spec: &str, filled: &str, yahtzee: bool, dice: &str) -> String {
    let rules = rules(spec);
    let dice = dice.parse().unwrap();
    let filled = filled.split_whitespace().map(|name| rules.find_box(name).unwrap()).collect();
    let row = Row { yahtzee, ..Row::of(filled) };
    let points = rules.allowed(row, dice).iter().map(|id| rules.entry(row, dice, id).points.to_string());
    points.collect::<Vec<_>>().join(" ")
}

#[test]
fn ordinary_rolls_pay_as_printed() {
    assert_eq!(entries("official", "", false, "33333"), "0 0 15 0 0 0 15 15 0 0 0 50 15");
    assert_eq!(entries("official", "", false, "13456"), "1 0 3 4 5 6 0 0 0 30 0 0 19");
    assert_eq!(entries("yatzy", "", false, "22333"), "0 4 9 0 0 0 6 10 9 0 0 0 13 13 0");
    assert_eq!(entries("yacht", "", false, "33333"), "0 0 15 0 0 0 0 12 0 0 15 50");
    assert_eq!(entries("yacht-dice", "", false, "33333"), "0 0 15 0 0 0 15 15 15 0 0 50");
}

#[test]
fn the_maximum_joker_pays_the_most_of_any_box_unless_the_kniffel_box_holds_0() {
    assert_eq!(entries("kniffel", "y", true, "44444"), "5 10 15 20 25 30 30 30 25 30 40 30");
    assert_eq!(entries("kniffel", "y", false, "44444"), "0 0 0 20 0 0 20 20 0 0 0 20");
    assert_eq!(entries("kniffel,order=upper-first", "y 1s", true, "44444"), "10 15 20 25 30");
}

#[test]
fn the_first_roll_adds_only_to_a_box_that_the_dice_make() {
    let on_rolls = |spec: &str, dice: &str, name: &str| {
        let rules = rules(spec);
        let row = Row { yahtzee: true, ..Row::of(rules.yahtzee_box().into_iter().collect()) };
        let decision = Decision::Rolled(dice.parse().unwrap());
        [2, 1, 0]
            .map(|left| rules.entry_at(row, rules.stage_with(row, left), decision, rules.find_box(name).unwrap()))
            .map(|entry| entry.points)
    };
    assert_eq!(on_rolls("generala", "13456", "escalera"), [25, 20, 20]);
    assert_eq!(on_rolls("generala", "22225", "poker"), [45, 40, 40]);
    assert_eq!(on_rolls("generala", "22222", "poker"), [0, 0, 0]);
    assert_eq!(on_rolls("generala,extra_yahtzee.joker=anywhere", "22222", "full"), [35, 30, 30]);
    assert_eq!(on_rolls("generala,extra_yahtzee.joker=maximum", "22222", "full"), [30, 30, 30]);
}

#[test]
fn keys_that_cannot_be_combined_are_refused_with_the_reason() {
    for (spec, cause) in [
        ("kniffel,extra_yahtzee.joker_values=false", "does not go with joker_values"),
        ("slots,spare_rolls.start=1", "spare rolls do not go with [slots]"),
        ("slots,spare_rolls.save=true", "spare rolls do not go with [slots]"),
        ("slots,boxes.chance.first_roll_plus=5", "first_roll_plus does not go with [slots]"),
        ("official,boxes.ones.first_roll_plus=5", "is an upper box"),
        ("official,spare_rolls.start=21", "use 0 to 20"),
    ] {
        let refusal = spec.parse::<Rules>().err().unwrap().to_string();
        assert!(refusal.contains(cause), "{refusal}");
    }
}

#[test]
fn each_joker_rule_places_an_extra_yahtzee() {
    let few = "y 1s 2s 3s 5s 4k ss";
    let with =
        |joker: &str, filled: &str| entries(&format!("official,extra_yahtzee.joker={joker}"), filled, true, "44444");
    assert_eq!(with("forced", few), "20");
    assert_eq!(with("forced", &format!("{few} 4s")), "20 25 40 20");
    assert_eq!(with("forced", &format!("{few} 4s 3k fh ls ch")), "0");
    assert_eq!(with("free", few), "20 0 20 0 0 20");
    assert_eq!(with("free", &format!("{few} 4s")), "0 20 25 40 20");
    assert_eq!(with("anywhere", few), "20 0 20 25 40 20");
    assert_eq!(with("kinds_first", &format!("{few} 4s")), "20");
    assert_eq!(with("kinds-first", &format!("{few} 4s 3k")), "25 40 20");
    assert_eq!(with("NONE", &format!("{few} 4s")), "0 20 0 0 20");
    assert_eq!(with("forced,extra_yahtzee.joker_values=false", &format!("{few} 4s")), "20 0 0 20");
    assert_eq!(entries("slots", few, false, "44444"), "20 0 20 0 0 20");
}

#[test]
fn further_patterns_and_a_plus_pay_as_described() {
    let own = |definition: &str, yahtzee: &str, dice| {
        entries(&format!("official,card=[yahtzee,own],boxes.own={{{definition}}}"), yahtzee, false, dice)
    };
    let either = "pattern=[{alike=[2,2]},{alike=[3]}],points=matching-dice";
    let exactly = "pattern={exactly=[4]},points=all-dice,plus=10";
    assert_eq!(["11666", "22266", "12444", "12344"].map(|dice| own(either, "y", dice)), ["18", "16", "12", "0"]);
    assert_eq!([own(exactly, "", "14444"), own(exactly, "", "44444")], ["0 27", "50 0"]);
    assert_eq!([own(exactly, "y", "44444"), own(either, "y", "44444")], ["30", "16"]);
    assert_eq!(own("pattern={exactly=[2]},points=matching-dice", "y", "22555"), "4");
}

#[test]
fn an_order_leaves_only_some_boxes_and_places_a_joker_among_them() {
    let upper = "1s 2s 3s 4s 5s 6s";
    assert_eq!(entries("yatzy-forced", "1s 2s", false, "33344"), "9");
    assert_eq!(entries("official,order=upper-first", "2s 5s", false, "33344"), "0 9 8 0");
    assert_eq!(entries("official,order=upper-first", &format!("{upper} y 3k 4k"), true, "44444"), "25 30 40 20");
    assert_eq!(entries("free-joker,order=card,card=[yahtzee,full-house,fours]", "y", true, "44444"), "25");
    let filled_sets = ["yatzy-forced", "official,order=upper_first"].map(|spec| rules(spec).filled_sets().count());
    assert_eq!(filled_sets, [16, 64 + 127]);
}

#[test]
fn stored_rules_read_back_whole() {
    let extras = [
        "official,order=card,boxes.chance={pattern=[{exactly=[2]},any],plus=5}",
        "slots,slots.tally={none=9,wild=1}",
        "slots,slots.reels=[{wild=1},{blank=2},{bonus=1}],name=<b>&",
    ];
    for spec in PRESETS.iter().map(|preset| preset.id).chain(extras) {
        let stored = rules(spec).to_toml();
        assert_eq!(Rules::from_stored(&stored, None).unwrap().to_toml(), stored);
        assert!(Rules::from_toml(&stored).unwrap().plays_like(&rules(spec)));
    }
}

#[test]
fn the_key_depends_on_play_and_not_on_names() {
    assert!(rules("No_Joker").plays_like(&rules("official,extra_yahtzee.joker=none,boxes.ones.name=Aces")));
    assert!(!rules("official").plays_like(&rules("official,boxes.full-house.five_alike=true")));
}

#[test]
fn assumed_reels_match_each_icon_in_7_of_125_spins() {
    assert_eq!(rules("slots").machine().unwrap().source.ways(), [7, 7, 7, 7, 1, 96]);
}

#[test]
fn meaningless_rules_are_refused_with_the_cause() {
    let deep = format!("official,card={}", "[".repeat(30_000));
    let cases = [
        ("oficial", "did you mean 'official'"),
        ("rolls=4", "official,rolls=4"),
        ("official,rolls", "key=value"),
        ("official,joker=none", "did you mean 'extra_yahtzee.joker'"),
        ("official,rolls=11", "1 to 10"),
        ("official,fh=30", "boxes.full-house.points=30"),
        ("official,full-house.points=30", "'boxes.full-house.points=30'"),
        ("official,ls=50", "'boxes.large-straight.points=50'"),
        ("official,bonus=60", "upper_bonus.threshold"),
        ("official,upper_bonus=60", "upper_bonus.threshold"),
        ("official,card+=two-pairs", r#""chance","two-pairs"]"#),
        ("official,card=two-pairs", r#""chance","two-pairs"]"#),
        ("official,boxes.two-pairs={}", r#""chance","two-pairs"]"#),
        ("slots,slots.talley={none=1}", "did you mean 'slots.tally'"),
        ("official,upper_bonus.treshold=60", "'threshold'"),
        ("official,boxes.chance.points=1001", "0 to 1000"),
        ("official,boxes.ful-house.points=30", "did you mean 'full-house'"),
        ("official,boxes.ones.points=3", "upper box"),
        ("official,boxes.chance.pattern.alike=[3,3]", "6 dice"),
        ("official,card=[ones,chance]", "without a 'yahtzee' box"),
        ("official,card=[ones,ones]", "twice"),
        ("official,boxes.ones.name=Twos", "names both"),
        ("slots,slots.reels=[{wild=1},{},{wild=1}]", "reel 2"),
        ("slots,slots.reels=[{wild=1}]", "three"),
        ("slots,slots.tally={none=-1}", "negative"),
        ("slots,slots.tally={cherry=1}", "cherry"),
        ("slots,order=card", "does not go with [slots]"),
        ("official,order=forced", "use any, card or upper-first"),
        ("official,boxes.ones.plus=1", "upper box"),
        ("official,boxes.chance.plus=971", "pays up to 1001"),
        ("official,boxes.chance.pattern=[]", "lists 0 patterns"),
        ("official,boxes.chance.pattern=[{face=1},any]", "upper box"),
        ("official,boxes.chance.pattern={alike=[2],run=3}", "either of two"),
        ("official,boxes.chance.pattern=[{exactly=[6]}]", "1 to 5"),
        ("official,boxes.yahtzee.pattern=[{alike=[5]},{run=5}]", "nothing else"),
        ("slots,boxes.yahtzee.points=all-dice", "fixed points"),
        (&deep, "recurs"),
    ];
    for (spec, cause) in cases {
        let message = spec.parse::<Rules>().unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn files_extend_up_to_eight_levels_and_errors_keep_their_lines() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("1.toml", "extends = 'official'\nrolls = 4");
    (2..=9).for_each(|level| write(&format!("{level}.toml"), &format!("extends = '{}.toml'", level - 1)));
    write("a,b.toml", "extends = 'official'\n\n[upper_bonus]\npoints = 'many'");
    let load = |spec| Rules::load(spec, folder.path(), &load::from_disk);
    assert_eq!(load("8.toml").map(|rules| (rules.rolls(), rules.name().to_owned())).unwrap(), (4, "8".to_owned()));
    assert!(load("9.toml").unwrap_err().to_string().contains("8 levels"));
    write("self.toml", "extends = 'self.toml'");
    assert!(load("self.toml").unwrap_err().to_string().contains("extends itself"));
    assert!(load("a,b.toml,rolls=2").unwrap_err().to_string().contains("a,b.toml, line 4"));
}

/// Whether a key is known is judged by the key, never by the words of the library that refused it.
#[test]
fn no_other_key_is_suggested_for_a_known_key_with_a_bad_value() {
    fn keys(table: &toml::Table, above: &str) -> Vec<String> {
        let below = |(key, value): (&String, &toml::Value)| match value.as_table() {
            Some(inner) => keys(inner, &format!("{above}{key}.")),
            None => vec![format!("{above}{key}")],
        };
        table.iter().flat_map(below).collect()
    }
    let keys = keys(&rules("slots,card=[yahtzee],slots.tally={none=1}").to_toml().parse().unwrap(), "");
    assert!(keys.len() > 15);
    for key in keys {
        let message = format!("slots,{key}=1.5").parse::<Rules>().unwrap_err().to_string();
        assert!(!message.contains("did you mean") && !message.contains("a box is changed"), "{message}");
    }
}

#[test]
fn two_rule_sets_have_changes_exactly_if_they_have_differences() {
    let changes = [
        "rolls=2",
        "upper_bonus.threshold=60",
        "extra_yahtzee.joker_values=false",
        "extra_yahtzee.joker_after_zero=false",
        "spare_rolls.start=2,spare_rolls.per_turn=1",
        "spare_rolls.start=2",
        "order=card",
        "order=card,extra_yahtzee.joker=free",
        "boxes.chance.plus=1",
        "boxes.small-straight.pattern={run=3}",
        "name=renamed",
    ];
    let specs =
        PRESETS.iter().map(|preset| preset.id.to_owned()).chain(changes.map(|change| format!("official,{change}")));
    let all = Vec::from_iter(specs.map(|spec| spec.parse::<Rules>().unwrap()));
    for (rules, base) in all.iter().flat_map(|rules| all.iter().map(move |base| (rules, base))) {
        let names = [rules.name(), base.name()];
        assert_eq!(rules.changes(base).is_empty(), rules.differences(base).is_empty(), "{names:?}");
    }
}
