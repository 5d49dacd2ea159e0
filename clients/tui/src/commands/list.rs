//! Every command, with its help.

use anyhow::{Result, ensure};
use gps_sdk::v1::Hearers;
use gps_sdk::v1::table_command::Command as Sent;

use super::{Command, Usage, help, own, service, table};
use crate::app::App;
use crate::files::Style;

const fn command(
    names: &'static [&'static str],
    arguments: &'static str,
    help: &'static str,
    run: fn(&mut App, &str) -> Result<()>,
) -> Command {
    Command { names, arguments, help, run }
}

fn file(name: &str) -> Result<&str> {
    ensure!(!name.is_empty(), Usage);
    Ok(name)
}

#[rustfmt::skip]
pub(super) const GROUPS: [(&str, &[Command]); 7] = [
    ("Finding a table", &[
        command(&["TABLES"], "", "Lists the open tables.", service::tables),
        command(&["PLAYERS"], "[name]", "Lists who is at this host's table, or at every table.", service::players),
        command(&["JOIN"], "[name|number]", "Joins a player's table, the table of a number, or the first.", service::join),
        command(&["SERVE"], "[BRIDGE|YAHTZEE|SET] [port]", "Opens a table at the service, for bridge unless you name a game. With a port, or with no service, this program runs it.", service::serve),
        command(&["SOLO"], "[BRIDGE|YAHTZEE|SET]", "Plays at once, with robots where the game has them: at the service if you are logged in, and otherwise offline.", service::solo),
        command(&["CONNECT"], "host [port]", "Joins the table that a machine serves, on port 1729 unless you give another.", service::connect),
        command(&["LEAVE"], "", "Leaves the table.", table::leave),
        command(&["QUIT"], "", "Leaves the table, and ends the program.", table::quit),
    ]),
    ("Playing", &[
        command(&["NORTH", "N"], "", "Takes the North seat.", |app, _| table::seat(app, "N")),
        command(&["EAST", "E"], "", "Takes the East seat.", |app, _| table::seat(app, "E")),
        command(&["SOUTH", "S"], "", "Takes the South seat.", |app, _| table::seat(app, "S")),
        command(&["WEST", "W"], "", "Takes the West seat.", |app, _| table::seat(app, "W")),
        command(&["OBS", "OBSERVER"], "", "Gives up your seat, to observe.", |app, _| table::seat(app, "OBS")),
        command(&["SEAT"], "NORTH|EAST|SOUTH|WEST|OBS", "Takes a seat, or gives yours up.", table::seat),
        command(&["RESERVE"], "name|OFF [seat]", "Keeps your partner's seat for someone. The host may name any seat.", table::reserve),
        command(&["ALERT"], "[explanation]", "Alerts your partner's last call. To alert your own, type it as 1c! and any explanation.", |app, why| table::send(app, Sent::Alert(why.to_owned()))),
        command(&["CLAIM"], "[tricks]", "Declarer claims so many more tricks, or all. A negative number concedes that many.", table::claim),
        command(&["UNDO"], "", "Asks the opponents to let you take back your last call or card. Not on ranked boards.", |app, _| table::send(app, Sent::Undo(true))),
        command(&["YES"], "", "Agrees to a claim, another request, or a result.", table::agree),
        command(&["NO"], "", "Refuses a request, or withdraws your own.", |app, _| table::send(app, Sent::Answer(false))),
        command(&["READY"], "", "Asks for the next hand or game. Return twice does the same.", |app, _| table::send(app, Sent::Ready(true))),
        command(&["REVIEW"], "", "Shows the auction with its alerts, and after the hand its tricks and analysis; or after a game of Yahtzee, your mistakes.", table::review),
        command(&["TRAVELLER"], "[board]", "Shows every result of your last ranked or loaded board, or of an id from /RESULTS.", service::traveller),
        command(&["SPEC", "REVEAL"], "[name|NORTH|EAST|SOUTH|WEST|NS|EW]", "Shows an observer or dummy those hands, or all. Until the hand ends, they then talk only to other spectators.", table::spectate),
        command(&["CC"], "[NS|EW|MY|BOTH|card]", "Shows the opponents' convention card, a side's, or one that /CCDEF named.", table::convention_cards),
        command(&["SETCC"], "[text|card]", "Sets your side's convention card, or announces yours again.", table::set_convention_card),
        command(&["CCDEF"], "[card [text]]", "Names a convention card, or shows those that are named.", own::define_card),
    ]),
    ("Talking", &[
        command(&["OPP"], "message", "Says something to the opponents alone.", |app, text| table::say(app, Hearers::Opponents, text)),
        command(&["LHO", "RHB"], "message", "Says something to the opponent who plays after you.", |app, text| table::say(app, Hearers::Left, text)),
        command(&["RHO", "LHB"], "message", "Says something to the opponent who plays before you.", |app, text| table::say(app, Hearers::Right, text)),
        command(&["WAKEUP"], "[name|ALL]", "Rings someone's bell, or your partner's.", table::wake),
        command(&["WHO"], "", "Lists who is at the table.", table::who),
        command(&["WHOIS"], "[name]", "Tells of a player, or of both opponents.", service::whois),
        command(&["PING"], "", "Times a message to the table and back, and names anyone who is away.", table::ping),
        command(&["PAUSE"], "", "Fills the screen with the talk so far. Page Up does the same.", own::pause),
        command(&["CLS"], "", "Clears the talk.", own::clear),
    ]),
    ("Ranks and your account", &[
        command(&["RESULTS"], "[file]", "Lists your newest 100 ranked boards with their travellers, or adds them all to a file.", service::results),
        command(&["SCOREBOARD"], "[ALL|IMP|MP|IMP-ROBOTS|MP-ROBOTS|YAHTZEE|SET|SKIRMISH|ladder]", "Shows the top ten of a ladder, or of this table's game, and your own place.", service::scoreboard),
        command(&["NAME"], "new", "Changes your name, and your account's if you are logged in.", own::rename),
        command(&["FULLNAME"], "text", "Sets the full name that /WHOIS shows.", own::full_name),
        command(&["EMAIL"], "address", "Sets the e-mail address that /WHOIS shows.", own::email),
        command(&["LOGIN"], "", "Asks for a service and a name, and logs in or registers.", service::log_in),
        command(&["LOGOUT"], "", "Ends your login.", service::log_out),
        command(&["PERISH"], "", "Stops using the service. A table that this program runs comes off its list.", service::perish),
        command(&["PUBLISH"], "", "Uses the service again, and lists a table that this program runs.", |app, _| app.go_online()),
    ]),
    ("For the host", &[
        command(&["DUP"], "[IMP|MP|END]", "Plays ranked boards from the service, at IMPs unless you say MP. END goes back after this board.", table::duplicate),
        command(&["ROBOT"], "[NORTH|EAST|SOUTH|WEST|ALL|OFF]", "Seats a robot there, in the first free seat, or in all. OFF sends them away. A person may take a robot's seat.", table::robot),
        command(&["START"], "", "Begins a game of Set or Yahtzee with those who are ready.", |app, _| table::send(app, Sent::Start(true))),
        command(&["SCORE"], "RUBBER [1992]|CHICAGO|DUPLICATE|IMP|MP|CLEAR", "Scores the table's own boards so, from a new hand. CLEAR wipes the score.", table::score),
        command(&["SKIP"], "[hands]", "Throws in this hand, or so many. Between hands, it deals without waiting.", table::skip),
        command(&["RESET"], "", "Puts the rules and the score back as at a new table.", |app, _| table::send(app, Sent::Reset(true))),
        command(&["FORMAL"], "[ON|OFF]", "In formal play, talk and alerts go only to the opponents, and dummy stays hidden until the lead.", |app, on| table::switch(app, on, "Formal play", |app| Ok(table::bridge(app)?.game.rules.formal), Sent::Formal)),
        command(&["PRACTICE"], "[ON|OFF]", "Deals to any number. After the auction all hands show, and anyone plays any card.", |app, on| table::switch(app, on, "Practice", |app| Ok(table::bridge(app)?.game.rules.practice), Sent::Practice)),
        command(&["AUTOPASS"], "[ON|OFF]", "In practice, the table passes for empty seats.", |app, on| table::switch(app, on, "Autopass", |app| Ok(table::bridge(app)?.game.rules.autopass), Sent::Autopass)),
        command(&["CLOCK"], "[seconds|OFF]", "Limits each move to 10 to 600 seconds, after which the table passes or plays low.", table::clock),
        command(&["ASSIGN"], "name NORTH|EAST|SOUTH|WEST|OBS", "Moves someone to a seat. Whoever has it changes places with them.", table::assign),
        command(&["DISCONNECT"], "name|NORTH|EAST|SOUTH|WEST", "Sends someone away until you invite them.", |app, who| table::named(app, who, Sent::Disconnect)),
        command(&["PRIVATE"], "[ON|OFF]", "Lets in only those who are invited, or have a seat reserved.", |app, on| table::switch(app, on, "Invitation only", |app| Ok(app.sitting()?.table.room.terms.invitation_only), Sent::InvitationOnly)),
        command(&["INVITE"], "name", "Lets someone in to a private table, or back after /DISCONNECT.", |app, who| table::named(app, who, Sent::Invite)),
    ]),
    ("Files", &[
        command(&["LOAD"], "file", "The host's table plays the boards of a PBN, LIN or USEBIO file, from a new hand.", |app, name| app.load(file(name)?, false)),
        command(&["SAVE"], "file", "Adds to a file the loaded boards with their results, and the hands played since.", |app, name| app.save(file(name)?)),
        command(&["REPLAY"], "file", "As /LOAD, and each result is saved back in the file.", |app, name| app.load(file(name)?, true)),
        command(&["LOG"], "[file]", "Writes each hand to a file, readably. +file keeps what it holds, and no file closes the log.", |app, name| app.open_log(Style::Readable, name)),
        command(&["ZLOG"], "[file]", "As /LOG, with one line of LIN a hand. Boards that the file holds are always kept.", |app, name| app.open_log(Style::Compact, name)),
    ]),
    ("This program", &[
        command(&["HELP", "?"], "[topic]", "Lists the commands, or explains one, or a topic.", help::help),
        command(&["BELL"], "[ON|OFF]", "Rings when it is your turn.", |app, on| own::switch(app, on, "The bell", |settings| &mut settings.bell)),
        command(&["DEFAULT"], "[ON|OFF]", "Lets Return offer a pass, your lowest card, or no.", |app, on| own::switch(app, on, "Default input", |settings| &mut settings.defaults)),
        command(&["PROMPT"], "[ON|OFF]", "Holds each trick on dummy's screen until Return.", |app, on| own::switch(app, on, "Dummy's prompt", |settings| &mut settings.prompt)),
    ]),
];
