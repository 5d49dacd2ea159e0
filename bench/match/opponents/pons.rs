//! The pons crate's 2/1 system, as an opponent in a bidding match.

use anyhow::{Result, bail};
use contract_bridge::auction::{Auction, Call};
use contract_bridge::{AbsoluteVulnerability, Seat};
use pons::Table;

fn main() -> Result<()> {
    let system = pons::american_default();
    let mut tables = Vec::new();
    for dealer in Seat::ALL {
        use AbsoluteVulnerability as Vulnerable;
        for vulnerable in [Vulnerable::NONE, Vulnerable::NS, Vulnerable::EW, Vulnerable::ALL] {
            tables.push(Table::of_systems(&system, &system, dealer, vulnerable));
        }
    }
    for line in std::io::stdin().lines() {
        let line = line?;
        let [_, _, dealer, vulnerable, hand, _, calls, _] = Vec::from_iter(line.split('|'))[..]
        else {
            bail!("`{line}` is not a question")
        };
        let dealer = dealer.parse::<gps_bridge::Seat>()? as usize;
        let vulnerable: gps_bridge::Vulnerability = vulnerable.parse()?;
        let [ns, ew] = gps_bridge::Side::ALL.map(|side| usize::from(vulnerable.includes(side)));
        let mut auction = Auction::new();
        for call in calls.split_whitespace() {
            auction.push(call.parse()?);
        }
        match tables[4 * dealer + ns + 2 * ew].next_call(hand.parse()?, &auction) {
            Call::Pass => println!("Pass"),
            Call::Double => println!("X"),
            Call::Redouble => println!("XX"),
            Call::Bid(bid) => {
                println!("{}{}", bid.level.get(), gps_bridge_robot::STRAINS[bid.strain as usize])
            }
        }
    }
    Ok(())
}
