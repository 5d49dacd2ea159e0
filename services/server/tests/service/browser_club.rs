//! A club's first season in headless Chromium, with mail through a real SMTP server.

use gps_testing::{Browser, MailServer, PAIRS, PASSWORD, Server, assert_holds, night, text};

const ROSTER: &str = "Name,Number,E-mail\nAnn Lee,101,ann@oak.example\nBob Ray,102,\n";

async fn choose_file(browser: &Browser, server: &Server, name: &str, content: &str) {
    let path = server.folder().join(name);
    std::fs::write(&path, content).unwrap();
    browser.type_into("[name=file]", path.to_str().unwrap()).await;
}

async fn make_the_club(browser: &Browser, server: &Server) {
    browser.open("/login?next=/clubs").await;
    browser.type_into("[name=name]", "meg").await;
    browser.type_into("[name=password]", &format!("{PASSWORD}\n")).await;
    browser.type_into("#create [name=name]", "Oak Bridge Club").await;
    browser.type_into("#create [name=id]", "oak").await;
    browser.check_on_phone("clubs").await;
    browser.type_into("#create [name=time_zone]", "Europe/London").await;
    browser.click("[value=create]").await;
    browser.expect("main", "The club is made").await;

    browser.click(".tabs [href$='/members']").await;
    browser.expect("#members", "1 member").await;
    choose_file(browser, server, "bad.csv", &format!("{ROSTER}Cy Young,101,cy\n")).await;
    browser.click("#roster button").await;
    browser.expect(".problem", "Line 4").await;
    browser.check_on_phone("roster").await;
    choose_file(browser, server, "members.csv", ROSTER).await;
    browser.click("#roster button").await;
    browser.expect("main", "would add 2 members").await;
    browser.click("#load").await;
    browser.expect("#members", "3 members").await;
    browser.check_on_phone("members").await;
}

/// Ann and Bob are first, second, third and last three times each. One file misspells her.
async fn upload_twelve_nights(browser: &Browser, server: &Server) {
    let mut pairs = PAIRS;
    for week in 0..12 {
        let day = format!("2026-{:02}-{:02}", 1 + week / 4, 6 + 7 * (week % 4));
        let file = night("Tuesday Pairs", &day, pairs);
        let file = if week == 4 { file.replace("Ann Lee", "Annie Leigh") } else { file };
        browser.open("/events/upload?club=oak").await;
        choose_file(browser, server, &format!("{day}.xml"), &file).await;
        browser.click("#check").await;
        browser.click("#publish").await;
        browser.expect("main", "leads to its scorecard").await;
        pairs.rotate_right(1);
    }
    browser.check_on_phone("club-event").await;
}

/// Their slam on the first night went down, which leaves them 62.5%.
async fn correct_a_score(browser: &Browser) {
    browser.open("/clubs/oak/results").await;
    let first = "[...document.querySelectorAll('main [href^=\"/events/\"]')].pop().pathname";
    browser.open(&text(&browser.evaluate(first).await.unwrap())).await;
    browser.click("main [href^='/boards/']").await;
    browser.click(".correct").await;
    browser.click("#correction [name=tricks] [value='11']").await;
    browser.type_into("#correction [name=reason]", "A revoke").await;
    browser.check_on_phone("correct").await;
    browser.click("#correction button").await;
    assert_holds(&browser.expect("main", "The line is corrected").await, "−50");
    browser.check_on_phone("corrected").await;
    browser.open("/clubs/oak/log").await;
    browser.expect("main", "A revoke").await;
    browser.check_on_phone("changes").await;
}

async fn publish_a_season(browser: &Browser) {
    browser.click(".tabs [href$='/seasons']").await;
    browser.type_into("#season [name=title]", "Championship").await;
    browser.type_into("#season [name=series]", "Tuesday Pairs").await;
    browser.type_into("#season [name=best]", "8").await;
    browser.check_on_phone("seasons").await;
    browser.click("#season button").await;
    // Two nights of 87.5%, four of 62.5% and two of 37.5%.
    browser.expect(".grid", "Bob Ray 62.50% 12").await;
    browser.check_on_phone("season").await;
}

#[tokio::test]
async fn a_manager_runs_a_season_and_a_member_joins_claims_and_resets_a_password() {
    let mail = MailServer::start().await;
    let server = Server::with(&mail.settings());
    server.official("meg", "organiser").await;
    let manager = Browser::start(&server).await;
    make_the_club(&manager, &server).await;
    upload_twelve_nights(&manager, &server).await;
    correct_a_score(&manager).await;
    publish_a_season(&manager).await;
    manager.open("/clubs/oak/members").await;
    manager.click("[value=invite-all]").await;

    let ann = Browser::start(&server).await;
    ann.open(mail.take("ann@oak.example").await.link()).await;
    ann.expect("main", "This invitation is for Ann Lee").await;
    ann.check_on_phone("invitation").await;
    ann.type_into("[name=password]", &format!("{PASSWORD}\n")).await;
    ann.expect("main", "You are a member").await;
    ann.check_on_phone("club").await;
    ann.click("#membership [href*=names]").await;
    ann.expect("h1", "names").await;
    ann.open("/clubs/oak/names?search=annie").await;
    ann.click("[value=claim]").await;
    ann.expect("main", "Your claim waits").await;
    ann.check_on_phone("claim").await;
    manager.open("/clubs/oak/members").await;
    manager.expect("#claims", "claims the results of Annie Leigh").await;
    manager.click("[value=approve]").await;
    manager.expect("main", "They have those results").await;
    for page in ["calendar", "names", "settings", "results", "embed"] {
        manager.open(&format!("/clubs/oak/{page}")).await;
        manager.check_on_phone(&format!("club-{page}")).await;
    }
    gps_testing::eventually(|| server.count("clubs.marks"), 0).await;
    ann.open("/ladders/championship").await;
    ann.expect(".grid .own", "Ann Lee 62.50% 12").await;

    ann.click("[action='/logout'] button").await;
    ann.click("header [href^='/login']").await;
    ann.click("[href='/password']").await;
    ann.expect("h1", "Forgotten password").await;
    ann.type_into("[name=name]", "ann@oak.example\n").await;
    ann.expect("main", "a link is on its way").await;
    ann.open(mail.take("ann@oak.example").await.link()).await;
    ann.type_into("[name=password]", "a new pass phrase\n").await;
    ann.expect("main", "Your password is changed").await;
    ann.check_on_phone("account").await;
    server.visitor().log_in("AnnLee", "a new pass phrase").await.ok();
    assert_eq!(server.visitor().log_in("AnnLee", PASSWORD).await.status, 401);
}
