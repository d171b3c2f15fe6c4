//! When to stop asking a program that keeps breaking down.

use std::time::Duration;

use tilelab_core::Breakdown;

/// Asking stops after this many breakdowns in a row, once they have wasted this much time.
const TIME_OUTS: (usize, Duration) = (3, Duration::from_secs(20));
const OTHERS: (usize, Duration) = (5, Duration::from_millis(1500));

/// Solvable and unsolvable boards are counted apart, since many programs break down on only one kind.
#[derive(Default)]
pub(crate) struct GivingUp {
    streaks: [Streak; 2],
    has_answered: bool,
    /// Why no board is worth asking.
    hopeless: Option<&'static str>,
}

#[derive(Default)]
struct Streak {
    boards: usize,
    wasted: Duration,
    is_of_time_outs: bool,
    /// The boards that have come since asking stopped.
    spared: Option<usize>,
}

impl GivingUp {
    /// Why this board is not asked, if it is not.
    pub(crate) fn refusal(&mut self, is_solvable: bool) -> Option<String> {
        if let Some(why) = self.hopeless {
            return Some(why.into());
        }
        let streak = &mut self.streaks[usize::from(is_solvable)];
        let spared = streak.spared.as_mut()?;
        *spared += 1;
        // A crash may be one of easy boards alone, so the 4th, 16th, 64th board and so on are still tried.
        let is_tried = !streak.is_of_time_outs
            && *spared >= 4
            && spared.is_power_of_two()
            && spared.ilog2().is_multiple_of(2);
        let what = if streak.is_of_time_outs { "timed out" } else { "broken down" };
        (!is_tried).then(|| format!("having {what} on {} boards in a row", streak.boards))
    }

    pub(crate) fn note(&mut self, is_solvable: bool, breakdown: Option<Breakdown>, took: Duration) {
        let other_kind_is_spared = self.streaks[usize::from(!is_solvable)].spared.is_some();
        let streak = &mut self.streaks[usize::from(is_solvable)];
        let Some(breakdown) = breakdown else {
            (self.has_answered, *streak) = (true, Streak::default());
            return;
        };
        (streak.boards, streak.wasted) = (streak.boards + 1, streak.wasted + took);
        streak.is_of_time_outs = breakdown == Breakdown::TimeOut;
        let (boards, wasted) = if streak.is_of_time_outs { TIME_OUTS } else { OTHERS };
        if (streak.boards >= boards && streak.wasted >= wasted)
            || (other_kind_is_spared && !self.has_answered)
        {
            streak.spared.get_or_insert(0);
        }
    }

    /// For a mishap that has nothing to do with the board. One that has worked before gets another try.
    pub(crate) fn note_hopeless(&mut self, why: &'static str) {
        self.hopeless = (!self.has_answered).then_some(why);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Which of 300 solvable boards are asked, if the first `crashing` crash after a second each.
    fn asked(crashing: usize) -> Vec<usize> {
        let mut giving_up = GivingUp::default();
        let mut ask = |board: &usize| {
            let is_asked = giving_up.refusal(true).is_none();
            if is_asked {
                giving_up.note(
                    true,
                    (*board < crashing).then_some(Breakdown::Crash),
                    Duration::from_secs(1),
                );
            }
            is_asked
        };
        (0..300).filter(&mut ask).collect()
    }

    #[test]
    fn a_program_that_always_crashes_is_spared_and_one_that_recovers_is_asked_again() {
        assert_eq!(asked(300), [0, 1, 2, 3, 4, 8, 20, 68, 260]);
        assert_eq!(asked(6).len(), 297);
    }
}
