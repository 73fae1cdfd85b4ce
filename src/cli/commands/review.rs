//! `yahtzee review`: reads records and score sheets, and prints their review. CSV is streamed as the games are graded.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::cli::args::Format;
use crate::cli::context::Context;
use crate::cli::files::read_games;
use crate::cli::output::CsvWriter;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::engine::Engine;
use crate::engine::questions::review::season::SheetGameRow;
use crate::engine::questions::review::{DecisionFields, ReviewReply, ReviewRequest};
use crate::engine::request::{Records, SheetOptions};
use crate::text::refuse;
use crate::wording::reading;
use crate::wording::rules::assumed_reels_note;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee review                              every game that 'play' has saved
  yahtzee review friday.txt --player Ann
  yahtzee review friday.txt --move 12         one move, with the reasons
  yahtzee review --svg progress.svg           luck, skill and the trend
  yahtzee review games/ --quick               many games of several players
  yahtzee review games/ --format csv          a row for each decision
  yahtzee review season.xlsx                  averages, wins and trends from score sheets

A record has one turn on each line:
  12456 keep 5, 12455 keep 55, 25555 score fives";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Game records, score sheets (CSV, Markdown, .xlsx, .ods), or folders of them [default: your saved games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Of a sheet, only the cards whose labels have these words
    #[arg(long, value_name = "WORDS")]
    card_of: Option<String>,
    #[command(flatten)]
    request: ReviewRequest,
    /// Draw luck and skill turn by turn, and the trend over games
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

#[derive(Serialize)]
struct DecisionRow<'a> {
    file: Option<&'a str>,
    player: &'a str,
    #[serde(flatten)]
    decision: DecisionFields,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::CHART, args.svg.as_deref())?;
    let engine = context.engine()?;
    let mut request = ReviewRequest { chart: args.svg.is_some(), ..args.request };
    let options = SheetOptions { card_of: args.card_of, headings: request.headings() };
    request.records.rules = context.rules();
    request.records.files = read_games(&engine, &context.rules(), &args.files, &options)?;
    request.records.are_from_folders = args.files.iter().all(|path| path.is_dir());
    if context.shared.format == Some(Format::Csv) {
        if args.svg.is_some() || request.r#move.is_some() {
            refuse!(
                Usage,
                "--format csv writes a row for each move, and mixes with neither --svg nor --move; use text or json"
            );
        }
        let headings = request.headings();
        return write_rows(&engine, request.records.check(&engine, None, headings)?);
    }
    let mut reply = request.answer(&engine)?;
    if let ReviewReply::Games(games) = &mut reply {
        svg.write(games.chart.take())?;
    }
    context.print_reply(&reply, None)
}

/// CSV, as it is graded: a row for each move or, where there are only sheets, for each card.
fn write_rows(engine: &Engine, mut records: Records) -> Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let mut rows = CsvWriter::new(&mut out);
    if records.all.is_empty() {
        if let Some(season) = records.season(engine)? {
            engine.work.note(reading::summary(&season.reading));
            reading::withheld(&season.reading).into_iter().for_each(|withheld| engine.work.note(withheld.reason));
            SheetGameRow::all(&season).try_for_each(|row| rows.write(row))?;
        }
    } else if records.sheets.is_some() {
        engine
            .work
            .note("the rows are the moves of the records; for a row for each card, review the sheets by themselves");
    }
    records.stream(engine, |game| {
        if game.review.start.rules().assumes_reels() {
            engine.work.note(assumed_reels_note());
        }
        let row = |decision| DecisionRow { file: game.file.as_deref(), player: &game.player, decision };
        game.review.decisions.iter().try_for_each(|graded| rows.write(row(DecisionFields::new(graded))))
    })?;
    Ok(out.flush()?)
}
