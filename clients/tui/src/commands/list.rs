//! Every command, with its help.

use gps_sdk::v1::Hearers;
use gps_sdk::v1::table_command::Command as Sent;

use super::command::{Command, Group, Outcome};
use super::context::Context;
use super::{calls, files, help, own, people, service, table, tournaments};
use crate::boards::LogStyle;
use crate::message::{LoginMessage, OutputMessage, now, show};
use crate::settings::Switch;

const fn command(
    names: &'static [&'static str],
    arguments: &'static str,
    help: &'static str,
    run: fn(&Context, &str) -> Outcome,
) -> Command {
    Command { names, arguments, help, run }
}

fn show_help(_: &Context, topic: &str) -> Outcome {
    Ok(vec![show("Help", help::on(&GROUPS, topic)?)])
}

#[rustfmt::skip]
pub(super) static GROUPS: [Group; 9] = [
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
        command(&["NORTH", "N"], "", "Takes the North seat.", |cx, _| table::seat(cx, "N")),
        command(&["EAST", "E"], "", "Takes the East seat.", |cx, _| table::seat(cx, "E")),
        command(&["SOUTH", "S"], "", "Takes the South seat.", |cx, _| table::seat(cx, "S")),
        command(&["WEST", "W"], "", "Takes the West seat.", |cx, _| table::seat(cx, "W")),
        command(&["OBS", "OBSERVER"], "", "Gives up your seat, to observe.", |cx, _| table::seat(cx, "OBS")),
        command(&["SEAT"], "NORTH|EAST|SOUTH|WEST|OBS", "Takes a seat, or gives yours up.", table::seat),
        command(&["RESERVE"], "name|OFF [seat]", "Keeps your partner's seat for someone. The host may name any seat.", table::reserve),
        command(&["ALERT"], "[explanation]", "Alerts your partner's last call. To alert your own, type it as 1c! and any explanation.", |cx, why| table::send(cx, Sent::Alert(why.to_owned()))),
        command(&["ASK"], "[call]", "Asks an opponent in private what a call means: their last other than a pass, unless you name one.", calls::ask),
        command(&["EXPLAIN"], "[call] text", "Explains a call of yours to the opponents: the one that they asked about, or else your last, unless you name one.", calls::explain),
        command(&["MEANINGS"], "", "Lists what your robot partner will take each of your calls to mean.", calls::meanings),
        command(&["CLAIM"], "[tricks]", "Claims so many more tricks for your side, or all. 0 concedes the rest, and a negative number that many.", table::claim),
        command(&["UNDO"], "", "Asks the opponents to let you take back your last call or card. Not on ranked boards.", |cx, _| table::send(cx, Sent::Undo(true))),
        command(&["YES"], "", "Agrees to a claim, another request, or a result.", table::agree),
        command(&["NO"], "", "Refuses a request, or withdraws your own or your fellow defender's claim.", |cx, _| table::send(cx, Sent::Answer(false))),
        command(&["READY"], "", "Asks for the next hand or game. Return twice does the same.", |cx, _| table::send(cx, Sent::Ready(true))),
        command(&["REVIEW"], "[board]", "Shows the auction with its alerts, and after the hand its tricks and analysis. A number names an earlier board at this table. After a game of Yahtzee, it shows your mistakes.", table::review),
        command(&["TRAVELLER"], "[board]", "Shows every result of your last ranked or loaded board, or of an id from /RESULTS.", service::traveller),
        command(&["SPEC", "REVEAL"], "[name|NORTH|EAST|SOUTH|WEST|NS|EW]", "Shows an observer or dummy those hands, or all. Until the hand ends, they then talk only to other spectators.", table::spectate),
        command(&["CC"], "[NS|EW|MY|BOTH|card]", "Shows the opponents' convention card, a side's, or one that /CCDEF named.", table::convention_cards),
        command(&["SETCC"], "[text|card]", "Sets your side's convention card, or announces yours again.", table::set_convention_card),
        command(&["CCDEF"], "[card [text]]", "Names a convention card, or shows those that are named.", own::define_card),
    ]),
    ("Talking", &[
        command(&["OPP"], "message", "Says something to the opponents alone.", |cx, text| table::say(cx, Hearers::Opponents, text)),
        command(&["LHO", "RHB"], "message", "Says something to the opponent who plays after you.", |cx, text| table::say(cx, Hearers::Left, text)),
        command(&["RHO", "LHB"], "message", "Says something to the opponent who plays before you.", |cx, text| table::say(cx, Hearers::Right, text)),
        command(&["WAKEUP"], "[name|ALL]", "Rings someone's bell, or your partner's.", table::wake),
        command(&["WHO"], "", "Lists who is at the table.", table::who),
        command(&["WHOIS"], "[name]", "Tells of a player, or of both opponents.", service::whois),
        command(&["PING"], "", "Times a message to the table and back, and names anyone who is away.", table::ping),
        command(&["PAUSE"], "", "Fills the screen with the talk so far. Page Up does the same.", |_, _| Ok(vec![now(OutputMessage::ShowTalk)])),
        command(&["CLS"], "", "Clears the talk.", |_, _| Ok(vec![now(OutputMessage::ClearTalk)])),
    ]),
    ("The lobby", &[
        command(&["LOBBY"], "[message]", "Says something to the whole lobby, as any line does away from a table. Alone, it shows who is here and their talk.", people::lobby),
        command(&["TELL"], "[name message]", "Sends someone a private message, or shows yours.", people::tell),
        command(&["PARTNER"], "[note|OFF]", "Tells the lobby that you want a partner.", people::seek_partner),
        command(&["FRIEND", "FRIENDS"], "[name [OFF]]", "Asks someone to be your friend, or accepts them. Alone, it lists your friends and whom you have muted or blocked.", |cx, who| people::contact(cx, who, |change| &mut change.friend)),
        command(&["MUTE"], "name [OFF]", "Hides someone's lobby talk from you.", |cx, who| people::contact(cx, who, |change| &mut change.muted)),
        command(&["BLOCK"], "name [OFF]", "Hides their lobby talk, and stops their private messages and friendship.", |cx, who| people::contact(cx, who, |change| &mut change.blocked)),
        command(&["REPORT"], "name [reason]", "Complains of someone to the admins, with what they have lately said.", people::report),
    ]),
    ("Tournaments", &[
        command(&["TOURNAMENT", "TOURNAMENTS"], "[number]", "Lists the tournaments, or shows one. If you have a seat in it, or boards to play, you go there.", tournaments::tournament),
        command(&["ENTER"], "number [names]", "Enters a tournament with your partner or team-mates. With no names it accepts an invitation, or enters a solo game.", tournaments::enter),
        command(&["WITHDRAW"], "number", "Declines or withdraws your entry in a tournament.", tournaments::withdraw),
        command(&["CHALLENGE"], "name", "Challenges someone to the same eight boards, each with robots.", tournaments::challenge),
        command(&["STANDINGS"], "[number]", "Shows the standings of your tournament, or of another.", tournaments::standings),
        command(&["DIRECTOR"], "[message]", "Calls the director to your table.", tournaments::call_director),
    ]),
    ("Ranks and your account", &[
        command(&["RESULTS"], "[file]", "Lists your newest 100 ranked boards with their travellers, or adds them all to a file.", service::results),
        command(&["SCOREBOARD"], "[ALL|RATING|IMP|MP|IMP-ROBOTS|MP-ROBOTS|YAHTZEE|SET|SKIRMISH|ladder]", "Shows the top ten of a ladder, or of this table's game, and your own place.", service::scoreboard),
        command(&["NAME"], "new", "Changes your name, and your account's if you are logged in.", own::rename),
        command(&["FULLNAME"], "text", "Sets the full name that /WHOIS shows.", own::full_name),
        command(&["EMAIL"], "address", "Sets the e-mail address that /WHOIS shows.", own::email),
        command(&["LOGIN"], "", "Asks for a service and a name, and logs in or registers.", service::log_in),
        command(&["LOGOUT"], "", "Ends your login.", service::log_out),
        command(&["PERISH"], "", "Stops using the service. A table that this program runs comes off its list.", service::perish),
        command(&["PUBLISH"], "", "Uses the service again, and lists a table that this program runs.", |_, _| Ok(vec![now(LoginMessage::GoOnline)])),
    ]),
    ("For the host", &[
        command(&["DUP"], "[IMP|MP|END]", "Plays ranked boards from the service, at IMPs unless you say MP. END goes back after this board.", table::duplicate),
        command(&["ROBOT"], "[NORTH|EAST|SOUTH|WEST|ALL|OFF]", "Seats a robot there, in the first free seat, or in all. OFF sends them away. A person may take a robot's seat. Any player may name the seat of someone who is away.", table::robot),
        command(&["DECLARE"], "[ON|OFF]", "Has a person play the hand when their robot partner declares.", |cx, on| table::switch(cx, on, "Declaring for a robot", |cx| Ok(cx.bridge()?.game.rules.play_for_robot), Sent::PlayForRobot)),
        command(&["KIBITZERS"], "[OFF|ON|HANDS]", "Allows no kibitzers, allows them, or also lets them see the hands of an unranked board with /SPEC.", table::kibitzers),
        command(&["START"], "", "Begins a game of Set or Yahtzee with those who are ready.", |cx, _| table::send(cx, Sent::Start(true))),
        command(&["SCORE"], "RUBBER [1992]|CHICAGO|DUPLICATE|IMP|MP|CLEAR", "Scores the table's own boards so, from a new hand. CLEAR wipes the score.", table::score),
        command(&["SKIP"], "[hands]", "Throws in this hand, or so many. Between hands, it deals without waiting.", table::skip),
        command(&["RESET"], "", "Puts the rules and the score back as at a new table.", |cx, _| table::send(cx, Sent::Reset(true))),
        command(&["FORMAL"], "[ON|OFF]", "In formal play, talk and alerts go only to the opponents, and dummy stays hidden until the lead.", |cx, on| table::switch(cx, on, "Formal play", |cx| Ok(cx.bridge()?.game.rules.formal), Sent::Formal)),
        command(&["PRACTICE"], "[ON|OFF]", "Deals to any number. After the auction all hands show, and anyone plays any card.", |cx, on| table::switch(cx, on, "Practice", |cx| Ok(cx.bridge()?.game.rules.practice), Sent::Practice)),
        command(&["AUTOPASS"], "[ON|OFF]", "In practice, the table passes for empty seats.", |cx, on| table::switch(cx, on, "Autopass", |cx| Ok(cx.bridge()?.game.rules.autopass), Sent::Autopass)),
        command(&["CLOCK"], "[seconds|OFF]", "Limits each move to 10 to 600 seconds, after which the table passes or plays low.", table::clock),
        command(&["ASSIGN"], "name NORTH|EAST|SOUTH|WEST|OBS", "Moves someone to a seat. Whoever has it changes places with them.", table::assign),
        command(&["DISCONNECT"], "name|NORTH|EAST|SOUTH|WEST", "Sends someone away until you invite them.", |cx, who| table::named(cx, who, Sent::Disconnect)),
        command(&["PRIVATE"], "[ON|OFF]", "Lets in only those who are invited, or have a seat reserved.", |cx, on| table::switch(cx, on, "Invitation only", |cx| Ok(cx.session()?.table().room.terms.invitation_only), Sent::InvitationOnly)),
        command(&["INVITE"], "name", "Lets someone in to a private table, or back after /DISCONNECT.", |cx, who| table::named(cx, who, Sent::Invite)),
    ]),
    ("Files", &[
        command(&["LOAD"], "file", "The host's table plays the boards of a PBN, LIN or USEBIO file, from a new hand.", |_, name| files::load(name, false)),
        command(&["SAVE"], "file", "Adds to a file the loaded boards with their results, and the hands played since.", files::save),
        command(&["REPLAY"], "file", "As /LOAD, and each result is saved back in the file.", |_, name| files::load(name, true)),
        command(&["LOG"], "[file]", "Writes each hand to a file, readably. +file keeps what it holds, and no file closes the log.", |_, name| files::log(LogStyle::Readable, name)),
        command(&["ZLOG"], "[file]", "As /LOG, with one line of LIN a hand. Boards that the file holds are always kept.", |_, name| files::log(LogStyle::Compact, name)),
    ]),
    ("This program", &[
        command(&["HELP", "?"], "[topic]", "Lists the commands, or explains one, or a topic.", show_help),
        command(&["BELL"], "[ON|OFF]", "Rings when it is your turn.", |cx, on| own::switch(cx, on, "The bell", Switch::Bell)),
        command(&["DEFAULT"], "[ON|OFF]", "Lets Return offer a pass, your lowest card, or no.", |cx, on| own::switch(cx, on, "Default input", Switch::Defaults)),
        command(&["PROMPT"], "[ON|OFF]", "Holds each trick on dummy's screen until Return.", |cx, on| own::switch(cx, on, "Dummy's prompt", Switch::Prompt)),
    ]),
];
