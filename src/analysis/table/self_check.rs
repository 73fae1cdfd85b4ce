//! Checks a solved table against known values, for the web app.
//!
//! Safari from iOS 16.4 until late 2023 could miscompile WebAssembly's vector arithmetic (WebKit bug 258302). The fault
//! was in the optimising compiler, which takes only functions that have run often. So the check follows the solve.

use std::path::Path;

use crate::rules::{Rules, no_files};
use crate::solver::{Values, Work};
use crate::text::{Result, refuse};

/// The [`Values::signature`] of each preset that is not large. A test holds them to the solver.
const PRESET_SIGNATURES: [(&str, u64); 12] = [
    ("official", 0x243e_64e7_3b05_4115),
    ("free-joker", 0x3f19_95b8_c351_6977),
    ("no-joker", 0xd512_779b_c31b_1254),
    ("plain", 0x0ef0_7425_e2be_c86e),
    ("slots", 0x8ffe_d166_3342_9e08),
    ("yatzy", 0x1765_a063_da3e_c911),
    ("yatzy-forced", 0x331e_9629_8757_cb6b),
    ("yacht", 0x3f52_cbfd_1b9e_c4e5),
    ("yacht-dice", 0x9dd1_340c_8b5d_7a1b),
    ("kniffel", 0xe6fd_661f_d753_4b20),
    ("generala", 0x8c4f_bae6_97ef_6c48),
    ("bonus-roll", 0x755f_4a72_143a_0c45),
];

/// Small games that run the same code as house rules do, without reels, with them, with spare rolls, and with six dice.
const STAND_INS: [(&str, u64); 4] = [
    ("official,card=[fours,fives,sixes,full-house,yahtzee,chance],upper_bonus.threshold=45", 0x6a80_f8f1_7588_2230),
    ("slots,card=[fours,fives,sixes,full-house,yahtzee,chance],upper_bonus.threshold=45", 0x5514_b725_5993_664a),
    ("generala,card=[fives,sixes,full-house,yahtzee],spare_rolls.save=true", 0x036c_db15_d44c_c50d),
    ("maxi-yatzy,card=[fives,sixes,two-pairs,tower],upper_bonus.threshold=40", 0xd8ea_88b0_9b4d_97e5),
];

fn load(spec: &str) -> Result<Rules> {
    Rules::load(spec, Path::new(""), &no_files)
}

/// Refuses values that have just been solved, if this device computes wrongly.
pub(super) fn check_arithmetic(values: &Values) -> Result<()> {
    let is_right = match matches_preset(values) {
        Some(is_right) => is_right,
        None => {
            let mut is_right = true;
            for (spec, signature) in STAND_INS {
                is_right &= Values::solve(&load(spec)?, &Work::default())?.signature() == signature;
            }
            is_right
        }
    };
    if !is_right {
        refuse!(Table, "this browser failed a check of its arithmetic, so it gets no advice; update it, or iOS");
    }
    Ok(())
}

/// Whether the values have their preset's signature, or `None` if their rules have no known signature.
pub(super) fn matches_preset(values: &Values) -> Option<bool> {
    let plays_alike = |rules: Rules| rules.plays_like(values.rules());
    let (_, signature) = PRESET_SIGNATURES.iter().find(|(id, _)| load(id).is_ok_and(plays_alike))?;
    Some(values.signature() == *signature)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::PRESETS;
    use crate::solver::StateSpace;

    fn solve(spec: &str) -> Values {
        Values::solve(&spec.parse().unwrap(), &Work::default()).unwrap()
    }

    #[test]
    fn the_known_values_are_the_solvers() {
        let small = PRESETS.iter().map(|preset| preset.id).filter(|id| !id.parse::<Rules>().unwrap().is_large());
        assert!(small.eq(PRESET_SIGNATURES.map(|(id, _)| id)));
        let known = [&PRESET_SIGNATURES[..], &STAND_INS].concat();
        let solved: Vec<_> = known.iter().map(|&(spec, _)| (spec, solve(spec).signature())).collect();
        assert_eq!(solved, known, "{solved:x?}");
    }

    #[test]
    fn one_wrong_bit_is_refused() {
        let right = solve("yacht");
        let mut numbers = right.all().to_vec();
        numbers[100] = numbers[100].next_up();
        let wrong = Values::restore(right.scoring.clone(), StateSpace::whole(right.rules()), numbers);
        assert!(check_arithmetic(&right).is_ok());
        assert!(check_arithmetic(&wrong).is_err());
        assert!(check_arithmetic(&solve("yacht,rolls=2")).is_ok());
    }
}
