//! A bot that goes for the most of a kind, against one that plays best.
//!
//! `cargo run --release --example bot` plays Yahtzee, and `cargo run --release --example bot slots` other rules.

use yahtzee_solver::{Card, Engine, Error, Game, Move, Position, Rules};

const GAMES: u32 = 200;
const SEED: u64 = 1;

/// Keeps the most dice that are alike, and leaves every other choice to the engine.
fn collector(position: &Position) -> Option<Move> {
    let alike = |chosen: &Move| {
        let faces: Vec<u8> = chosen.keep()?.faces().collect();
        (faces.first() == faces.last()).then_some(faces.len())
    };
    position.moves().filter(|chosen| alike(chosen).is_some()).max_by_key(alike)
}

fn main() -> Result<(), Error> {
    let rules: Rules = std::env::args().nth(1).as_deref().unwrap_or("official").parse()?;
    let engine = Engine::new();
    let mut sums = [0; 2];
    for number in 0..GAMES {
        let mut game = Game::new(&rules, 2)?;
        while let Some(position) = game.deal(SEED, number.into()) {
            match collector(&position).filter(|_| game.seat() == 0) {
                Some(chosen) => game.play(&chosen)?,
                None => game.play(engine.advise(&position, None)?.best().as_move())?,
            }
        }
        sums.iter_mut().zip(game.cards().iter().flat_map(Card::total)).for_each(|(sum, total)| *sum += total);
    }
    let [own, best] = sums.map(|sum| f64::from(sum) / f64::from(GAMES));
    println!("Over {GAMES} games of {}, the collector averages {own:.1}, and best play {best:.1}.", rules.name());
    Ok(())
}
