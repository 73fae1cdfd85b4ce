//! `yahtzee reels`: asks for the pictures on each reel of a Yahtzee Slots toy, and writes them as a rule file.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::console::{Console, is_yes};
use crate::cli::context::Context;
use crate::cli::output::show;
use crate::cli::output_file::{OutputKind, REELS_START};
use crate::cli::shell::Shell;
use crate::rules::slot_machine::MOST_STOPS;
use crate::rules::{Rules, Spin, Stop};
use crate::text::{escape_controls, quote, refuse};
use crate::wording::percent;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee reels                               asks, and writes my-slots.toml
  yahtzee reels --out toy.toml
  yahtzee advise 23446 --rules my-slots.toml  then use your reels";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The rule file to write
    #[arg(long, short, value_name = "FILE", default_value = "my-slots.toml")]
    out: PathBuf,
}

const KINDS: usize = Stop::ALL.len();

pub(crate) fn run(args: Args, _: &Context) -> Result<()> {
    let mut console = Console::new();
    show(|doc| {
        doc.headline("What is on your reels?");
        doc.paragraph(
            "Turn each reel once round by hand, and count how often each picture comes to the centre row. Enter takes \
             the number in brackets, 'undo' goes back, and 'quit' leaves.",
        );
    })?;
    let text = rule_file(&ask_counts(&mut console)?);
    let rules = Rules::from_toml(&text)?;
    show(|doc| {
        doc.gap();
        let row = |&spin: &Spin| vec![spin.name().to_owned(), percent(rules.spin_chance(spin), 2)];
        doc.grid(&["<a spin gives", ">chance"], Spin::ALL.iter().map(row));
        doc.gap();
    })?;

    let mut path = args.out;
    loop {
        let name = escape_controls(&path.display().to_string());
        let may_write = !path.exists()
            // What may not be replaced is refused by `write`, without the question.
            || OutputKind::REELS.check(&path).is_err()
            || console.ask(&format!("{name} exists. Replace it? [y/N] "))?.is_some_and(|it| is_yes(&it) == Some(true));
        if may_write {
            match OutputKind::REELS.write(&path, &text) {
                Ok(()) => {
                    show(|doc| {
                        doc.line(format_args!("Wrote {name}. Use it with: --rules {}", Shell::HERE.path(&path)))
                    })?;
                    return Ok(());
                }
                Err(error) => show(|doc| doc.warning(error.message()))?,
            }
        }
        match console
            .ask("Another file name, or Enter to write nothing: ")?
            .filter(|name| !name.is_empty() && name != "quit")
        {
            Some(name) => path = PathBuf::from(name).with_extension("toml"),
            None => {
                return Ok(show(|doc| {
                    doc.line(format_args!("Nothing was written. This is the rule file:\n\n{text}"))
                })?);
            }
        }
    }
}

/// The stops of each kind, reel after reel.
fn ask_counts(console: &mut Console) -> Result<Vec<u32>> {
    let mut counts: Vec<u32> = Vec::new();
    while counts.len() < 3 * KINDS {
        let reel = counts.len() / KINDS;
        let stop = Stop::ALL[counts.len() % KINDS];
        let default = counts.len().checked_sub(KINDS).map_or(0, |same| counts[same]);
        let prompt = format!("{} reel, {} [{default}]: ", ["Left", "Middle", "Right"][reel], picture(stop));
        let Some(answer) = console.ask(&prompt)?.filter(|answer| !matches!(answer.as_str(), "quit" | "q")) else {
            refuse!(Usage, "the answers ended before the third reel did, so nothing was written");
        };
        match if answer.is_empty() { Ok(default) } else { answer.parse() } {
            _ if answer == "undo" => counts.truncate(counts.len().saturating_sub(1)),
            Ok(stops @ ..=MOST_STOPS) => counts.push(stops),
            _ => show(|doc| {
                doc.warning(format_args!(
                    "{} is no count; type a whole number from 0 to {MOST_STOPS}",
                    escape_controls(&quote(&answer))
                ))
            })?,
        }
        if counts.get(reel * KINDS..) == Some(&[0; KINDS]) {
            show(|doc| doc.warning("A reel cannot be empty; count this one again."))?;
            counts.truncate(reel * KINDS);
        }
    }
    Ok(counts)
}

fn picture(stop: Stop) -> &'static str {
    match stop {
        Stop::Wild => "Wild",
        Stop::Blank => "any other picture",
        icon => Spin::of([icon; 3]).name(),
    }
}

fn rule_file(counts: &[u32]) -> String {
    let reel = |counts: &[u32]| {
        let stops: Vec<String> =
            Stop::ALL.iter().zip(counts).map(|(stop, count)| format!("{stop} = {count}")).collect();
        format!("    {{ {} }},\n", stops.join(", "))
    };
    let reels: String = counts.chunks(KINDS).map(reel).collect();
    format!("{REELS_START}reels = [\n{reels}]\n")
}
