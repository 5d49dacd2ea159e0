//! The page that explains the rating to a club member, with the method in full below.

use gps_rating::constants::*;
use maud::{Markup, html};

use crate::layout::Page;

pub(super) fn page() -> Page {
    let content = html! {
        p.actions { a.button.main href="/ladders/rating" { "See the ratings" } }
        (in_plain_words())
        (in_full())
    };
    Page::new("How the rating works", content)
}

fn in_plain_words() -> Markup {
    html! {
        section {
            h2 { "What it means" }
            p {
                "Your rating is the percentage that you would expect to score with a partner as good as "
                "yourself, in an average field. The average player is 50%. If you are 54% and your partner "
                "is 50%, the two of you should score about 52%."
            }
            h3 { "Does it matter whom I play with, or on which night?" }
            p {
                "No. Before each night we work out what you should score with that partner, against those "
                "opponents. Do better and your rating usually rises; do worse and it usually falls. So 48% with a beginner "
                "on a strong night can raise it, and 56% with an expert on an easy night can lower it."
            }
            h3 { "How sure is it?" }
            p {
                "Most of one night's score is luck, so every rating has an uncertainty. With a rating of 54% "
                "and an uncertainty of 2, your true figure is from 52% to 56% two times in three, and from 51% "
                "to 57% nine times in ten. Two ratings that differ by less than their uncertainty are as good as level."
            }
            h3 { "Why is mine provisional?" }
            p {
                "A rating is provisional until you have played " (MIN_BOARDS) " boards and met " (MIN_OPPONENTS)
                " different opponents, and again after a long time away. Provisional ratings are listed after "
                "all the others. Your own page gives the reason."
            }
            h3 { "Why is mine the same as my partner's?" }
            p {
                "If you two only ever play together, the results tell how good the pair is, but not which of "
                "you is the better. A few nights with other partners will tell."
            }
            h3 { "Why did it move when I did not play?" }
            p {
                "Older results fade: one from a year ago counts half. And as we learn more about your partners "
                "and opponents, we learn what your own results were worth."
            }
            h3 { "Why does my club show another figure?" }
            p {
                "A club's rating uses only its own events, so its 50% is the club's average. Clubs can be compared "
                "only through people who play in both. Where no such people link a club with most of the other "
                "players, its members are provisional on the service's list."
            }
            h3 { "What counts?" }
            p {
                "Imported events and recaps, tournaments, and ranked boards at the service's own tables, at "
                "matchpoints or IMPs. Solo games do not count, or boards at a table that a player hosts. Nor, for the service's "
                "rating, do the events of a club that is only for its members, or that an admin has left out."
            }
            h3 { "Can I check it?" }
            p {
                "Yes. Download each event from its page as PBN, and give them all to the "
                code { "gps" } " program. With the same results it prints the same figures. Only an organiser's "
                "downloads have member numbers and withheld names, so yours may differ a little. So may the "
                "service's own rating, which also has the ranked boards from its tables."
            }
            pre { "gps rate *.pbn" }
        }
    }
}

fn in_full() -> Markup {
    html! {
        section id="method" {
            h2 { "The method in full" }
            h3 { "The model" }
            p {
                "Each player has a strength, in percentage points above average, and a pair has the mean of its two. "
                "A table's lead is North-South's strength less East-West's. On a board that n tables played, "
                "North-South are expected to score 50 + n / (n − 1) × (their lead − the mean lead of the n tables). "
                "In a ranking with no boards, the n pairs that were ranked together stand for the tables, and a pair's lead "
                "is its strength. An IMP a board counts as " (PERCENT_AN_IMP) " points. Artificial scores are left out. "
                "A player who is not named has the night's mean strength, and each version of the robots is one player."
            }
            h3 { "The fit" }
            p { "The strengths are those that make the sum of these three smallest:" }
            ol {
                li {
                    "For every result, (its miss / " (LUCK) ")² × its weight. The miss is measured without the factor "
                    "n / (n − 1), and from the weighted mean miss on that board. The weight halves every "
                    (HALF_LIFE_DAYS) " days before the last day of play."
                }
                li {
                    "For every player, (their distance from the mean strength of the nights that they played in / "
                    (SPREAD) ")². Both means are weighted by boards."
                }
                li { "For every player, (their strength / " (WIDE_SPREAD) ")²." }
            }
            p {
                "A rating is 50 + the strength, less the mean over the weighted boards of all the people whom a chain of "
                "nights links with that player, leaving out those who have met too few opponents. An event links all who played in it, and a ranked board only the four at its table."
            }
            h3 { "Meeting the same opponents" }
            p {
                "A player's boards against one opponent have full weight up to an allowance, a. It is 3 boards for each of "
                "their first " (MIN_OPPONENTS) " opponents, and half of their boards against everyone else. Past it, m boards "
                "count as 2a − a² / m. A result has the least weight that any of its players gives it. Robots have no allowance "
                "to use up. In a ranking of up to 8 pairs, each is taken to have met all the others equally."
            }
            h3 { "The uncertainty" }
            p {
                "It is the standard deviation of the rating, reading the sum above as a normal distribution. It is exact for up "
                "to 1,000 players and about 250,000 results. Past that, and in the charts, it is estimated from who partnered "
                "whom, which leaves out the doubt about how two fields compare. Outside the largest linked group, "
                (GROUP_SPREAD) "² is added to the variance. A rating is also provisional once its weighted boards come to fewer than "
                (MIN_RECENT_BOARDS) "."
            }
            h3 { "What is expected of a night" }
            p {
                "It comes from earlier days only, and a newcomer starts at the mean of the others there. Its interval has the "
                "luck of the boards and the doubt about the pair, scaled by how well earlier nights were foretold. In a long "
                "history, the fit behind these expectations is redone whenever the results have grown by a set part, and in "
                "between each night's players take one step of a Kalman filter. Today's rating is always a full fit."
            }
        }
    }
}
