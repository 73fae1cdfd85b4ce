use std::path::PathBuf;

use anyhow::Result;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::args::Format;
use crate::cli::context::Context;
use crate::cli::records::{Grading, review_all};
use crate::cli::render::reply::joined;
use crate::cli::render::review::{self, Placed};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee review                              every game that 'play' has saved
  yahtzee review friday.txt --player Ann
  yahtzee review games/ --format csv          a row for each decision

A record has one turn on each line:
  12456 keep 5, 12455 keep 55, 25555 score fives";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Game records, or folders of them [default: your saved games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List every move that loses, not only the worst five
    #[arg(long, short)]
    all: bool,
    #[command(flatten)]
    grading: Grading,
}

/// The games become JSON one at a time, since thousands of them would be a large tree.
#[derive(Serialize)]
struct Reply<'a> {
    #[serde(serialize_with = "one_by_one")]
    games: &'a [Placed],
    totals: Value,
}

fn one_by_one<S: serde::Serializer>(games: &&[Placed], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(games.iter().map(review::game_json))
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let (reviewed, analysts) = review_all(&args.files, &args.grading, context)?;
    if context.shared.format == Some(Format::Csv) {
        let rows = reviewed.iter().flat_map(|game| {
            let row =
                |judged| joined(json!({ "file": game.file, "player": game.player }), review::decision_json(judged));
            game.review.decisions.iter().map(row)
        });
        return context.answer(&json!({ "decisions": rows.collect::<Value>() }), Some("decisions"), |_| {});
    }

    let (mut distributions, mut games) = (FxHashMap::default(), Vec::new());
    for game in reviewed {
        let (start, end) = (&game.review.start, &game.review.card);
        let key = (game.rules, start.state(), start.total());
        if end.is_finished() && !distributions.contains_key(&key) {
            distributions.insert(key, analysts[game.rules].final_scores(start)?);
        }
        let beaten = distributions
            .get(&key)
            .zip(end.total().filter(|_| end.is_finished()))
            .map(|(scores, total)| scores.below(total));
        games.push((game, beaten));
    }
    let reply = Reply { games: &games, totals: review::totals_json(&games) };
    context.answer(&reply, None, |page| review::write(page, &games, if args.all { usize::MAX } else { 5 }))
}
