use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::{Value, json};

use crate::analysis::analyst::Analyst;
use crate::analysis::goals::Pursuit;
use crate::cli::console::next_line;
use crate::cli::context::Context;
use crate::cli::fields::Fields;
use crate::cli::render::reply::{Advised, Expected};
use crate::game::{Card, Goal};
use crate::rules::Rules;
use crate::text::{Error, ErrorKind};

pub(crate) const EXAMPLES: &str = r#"Examples:
  echo '{"id": 1, "dice": "11666"}' | yahtzee engine
  echo '{"dice": [2,3,4,4,6], "roll": 2, "card": "fh=25"}' | yahtzee engine

Each line in is one request, with the flags of 'advise' as its keys, and gets
one line out: the JSON of 'advise', or of 'expect' without dice, or an error."#;

#[derive(clap::Args)]
pub(crate) struct Args {}

/// The tables that stay in memory. The one unused the longest makes room.
const MOST_TABLES: usize = 8;

#[derive(Serialize)]
struct WithId<'a, T> {
    id: &'a Value,
    #[serde(flatten)]
    reply: T,
}

struct Engine<'a> {
    context: &'a Context,
    default: Rules,
    /// By the `rules` of the request, the latest last.
    analysts: Vec<(Option<String>, Analyst)>,
    /// The last goal, for the later rolls of its turn.
    pursued: Option<(String, Pursuit)>,
}

pub(crate) fn run(_: Args, context: &Context) -> Result<()> {
    let mut engine = Engine { default: context.rules()?, context, analysts: Vec::new(), pursued: None };
    let (mut out, mut reply) = (io::stdout().lock(), Vec::new());
    while let Some(line) = next_line()? {
        if line.as_ref().is_ok_and(|line| line.trim().is_empty()) {
            continue;
        }
        let request = line.and_then(|line| Fields::parse(&line));
        let id = request.as_ref().ok().and_then(Fields::id).cloned().unwrap_or_default();
        reply.clear();
        if let Err(failure) = request.map_err(Into::into).and_then(|fields| engine.serve(&fields, &id, &mut reply)) {
            if failure.downcast_ref::<Error>().is_some_and(|error| error.kind() == ErrorKind::Cancelled) {
                return Err(failure);
            }
            serde_json::to_writer(&mut reply, &json!({ "id": id, "error": failure.to_string() }))?;
        }
        reply.push(b'\n');
        out.write_all(&reply).and_then(|()| out.flush())?;
    }
    Ok(())
}

impl Engine<'_> {
    fn serve(&mut self, fields: &Fields, id: &Value, out: &mut Vec<u8>) -> Result<()> {
        let spec = fields.text("rules")?;
        let known = self.analysts.iter().position(|(known, _)| *known == spec);
        let rules = match (known, &spec) {
            (Some(place), _) => self.analysts[place].1.rules().clone(),
            (None, Some(spec)) => Rules::load(spec, Path::new(""))?,
            (None, None) => self.default.clone(),
        };
        let (card, position, goal) = fields.check(&rules)?;

        let entry = match known {
            Some(place) => self.analysts.remove(place),
            None => (spec, self.context.analyst(&rules)?),
        };
        self.analysts.drain(..(self.analysts.len() + 1).saturating_sub(MOST_TABLES));
        let (_, analyst) = &*self.analysts.push_mut(entry);
        let pursuit = goal.map(|goal| pursue(&mut self.pursued, analyst, &card, &goal)).transpose()?;
        let Some(position) = position else {
            let reply = Expected::new(&card, analyst.table.expect(&card)?, pursuit);
            return Ok(serde_json::to_writer(out, &WithId { id, reply })?);
        };
        let advice = analyst.advise(&position, pursuit);
        let reasons =
            if fields.flag("why")? { analyst.reasons(&position, &advice.best_beside(None))? } else { Vec::new() };
        Ok(serde_json::to_writer(out, &WithId { id, reply: Advised::new(&position, &advice, pursuit, &reasons) })?)
    }
}

fn pursue<'a>(
    last: &'a mut Option<(String, Pursuit)>,
    analyst: &Analyst,
    card: &Card,
    goal: &Goal,
) -> Result<&'a Pursuit> {
    let question = format!("{:x} {} {}", card.rules().key(), card.flags(), goal.flags());
    let pursuit = match last.take().filter(|(asked, _)| *asked == question) {
        Some((_, pursuit)) => pursuit,
        None => analyst.pursue(card, goal)?,
    };
    Ok(&last.insert((question, pursuit)).1)
}
