//! The commands that make, use and change accounts.

use std::env;
use std::io::{BufRead, BufWriter, IsTerminal, Read, Write, stdin, stdout};

use anyhow::{Context, Result, anyhow, ensure};
use gps_console::Output;
use gps_sdk::Client;
use gps_sdk::v1::*;
use gps_text::columns;

use crate::options::{Details, Privacy};
use crate::ranks;

pub(crate) async fn register(
    out: Output,
    client: &Client,
    name: String,
    details: Details,
    bot: bool,
    invitation: Option<String>,
) -> Result<()> {
    gps_proto::check_name(&name).map_err(anyhow::Error::msg)?;
    let request = RegisterRequest {
        bot,
        name,
        password: new_password("GPS_PASSWORD")?,
        full_name: details.full_name.unwrap_or_default(),
        email: details.email.unwrap_or_default(),
        invitation: invitation.as_deref().map(token).unwrap_or_default(),
    };
    let player = client.register(request).await?;
    if let Some(link) = invitation {
        crate::clubs::follow(client, &link).await?;
    }
    let url = client.url();
    out.answer(&player, || vec![format!("Welcome, {}. You are logged in to {url}.", player.name)])
}

pub(crate) async fn log_in(out: Output, client: &Client, name: &str) -> Result<()> {
    let player = client.log_in(name, &password("GPS_PASSWORD", "Password: ")?).await?;
    out.answer(&player, || {
        vec![format!("You are logged in to {} as {}.", client.url(), player.name)]
    })
}

pub(crate) async fn log_out(out: Output, client: &Client) -> Result<()> {
    let text = match client.name().await {
        Some(name) => format!("{name} is logged out."),
        None => format!("You were not logged in to {}.", client.url()),
    };
    client.log_out().await?;
    out.answer(&LogOutResponse {}, || vec![text])
}

pub(crate) async fn change_password(out: Output, client: &Client) -> Result<()> {
    client.name().await.ok_or_else(|| gps_console::not_logged_in(client))?;
    let request = ChangePasswordRequest {
        old_password: password("GPS_PASSWORD", "Old password: ")?,
        new_password: new_password("GPS_NEW_PASSWORD")?,
    };
    let answer =
        client.call(async |api| api.players().change_password(request.clone()).await).await?;
    out.answer(&answer, || {
        vec!["Your password is changed, and your other logins have ended.".to_owned()]
    })
}

pub(crate) async fn profile(
    out: Output,
    client: &Client,
    details: Details,
    privacy: Privacy,
) -> Result<()> {
    let request = UpdateMeRequest {
        full_name: details.full_name,
        email: details.email,
        name: None,
        unnamed: privacy.unnamed,
        email_hidden: privacy.hide_email,
    };
    let me = client.call(async |api| api.players().update_me(request.clone()).await).await?;
    ranks::whois(out, client, format!("~{}", me.id)).await
}

/// The token at the end of a link. It may be given without the rest.
pub(crate) fn token(link: &str) -> String {
    link.trim().rsplit('/').next().unwrap_or_default().to_owned()
}

pub(crate) async fn confirm_email(
    out: Output,
    client: &Client,
    link: Option<String>,
) -> Result<()> {
    let Some(link) = link else {
        client.name().await.ok_or_else(|| gps_console::not_logged_in(client))?;
        let request = SendConfirmationRequest { password: password("GPS_PASSWORD", "Password: ")? };
        let sent =
            client.call(async |api| api.players().send_confirmation(request.clone()).await).await?;
        return out.answer(&sent, || vec!["A link is on its way to your address.".to_owned()]);
    };
    let request = ConfirmEmailRequest { token: token(&link) };
    let done = client.call(async |api| api.players().confirm_email(request.clone()).await).await?;
    out.answer(&done, || vec!["Your address is confirmed.".to_owned()])
}

pub(crate) async fn forgot_password(out: Output, client: &Client, name: String) -> Result<()> {
    let request = ForgotPasswordRequest { name };
    let sent =
        client.call(async |api| api.players().forgot_password(request.clone()).await).await?;
    out.answer(&sent, || {
        vec!["If that account has a confirmed address, a link is on its way there.".to_owned()]
    })
}

pub(crate) async fn set_password(out: Output, client: &Client, link: &str) -> Result<()> {
    let request =
        SetPasswordRequest { token: token(link), password: new_password("GPS_NEW_PASSWORD")? };
    let login = client.call(async |api| api.players().set_password(request.clone()).await).await?;
    let player = client.log_in(&login.player.unwrap_or_default().name, &request.password).await?;
    out.answer(&player, || {
        vec![format!("Your password is changed, and you are logged in as {}.", player.name)]
    })
}

pub(crate) async fn keys(
    out: Output,
    client: &Client,
    new: Option<String>,
    revoke: Option<String>,
) -> Result<()> {
    if let Some(label) = new {
        let request = CreateKeyRequest { label };
        let key = client.call(async |api| api.players().create_key(request.clone()).await).await?;
        return out.answer(&key, || vec![key.secret().to_owned()]);
    }
    if let Some(id) = revoke {
        let request = RevokeKeyRequest { id };
        let done = client.call(async |api| api.players().revoke_key(request.clone()).await).await?;
        return out.answer(&done, || vec![format!("Key {} is revoked.", request.id)]);
    }
    let all = client.call(async |api| api.players().list_keys(ListKeysRequest {}).await).await?;
    let rows = all.keys.iter().map(|key| [key.id.clone(), key.label.clone()]);
    out.answer(&all, || match all.keys.is_empty() {
        true => vec!["You have no keys.".to_owned()],
        false => columns([">Id", "Label"], rows),
    })
}

pub(crate) async fn export(client: &Client) -> Result<()> {
    let mut records =
        client.call(async |api| api.players().export_me(ExportMeRequest {}).await).await?;
    let mut out = BufWriter::new(stdout());
    while let Some(OwnRecord { kind, json }) =
        records.message().await.map_err(gps_sdk::Error::Refused)?
    {
        let data: serde_json::Value = serde_json::from_str(&json)?;
        writeln!(out, "{}", serde_json::json!({"kind": kind, "data": data}))?;
    }
    Ok(out.flush()?)
}

pub(crate) async fn delete(out: Output, client: &Client, name: &str) -> Result<()> {
    let own = client.call(async |api| api.players().get_me(GetMeRequest {}).await).await?.name;
    ensure!(own.eq_ignore_ascii_case(name), "you are logged in as {own}, so nothing is deleted");
    client.delete_account(&password("GPS_PASSWORD", "Password, to delete it for good: ")?).await?;
    out.answer(&DeleteMeResponse {}, || vec![format!("The account {own} is deleted.")])
}

/// Reads a password from the variable, or else the terminal, or else a line of standard input.
fn password(variable: &str, prompt: &str) -> Result<String> {
    if let Some(password) = env::var_os(variable) {
        return password.into_string().map_err(|_| anyhow!("{variable} is not UTF-8"));
    }
    if stdin().is_terminal() {
        return rpassword::prompt_password(prompt).context("cannot read the password");
    }
    let mut line = String::new();
    stdin().lock().take(4096).read_line(&mut line).context("cannot read the password")?;
    ensure!(!line.is_empty(), "there is no terminal to ask for a password; set {variable}");
    Ok(line.trim_end_matches(['\r', '\n']).to_owned())
}

/// A new password that is typed at a terminal is asked for twice, since it is not echoed.
fn new_password(variable: &str) -> Result<String> {
    let least = gps_proto::limits::PASSWORD_CHARS.start();
    let first = password(variable, &format!("Choose a password ({least} characters or more): "))?;
    if stdin().is_terminal() {
        ensure!(first == password(variable, "The same again: ")?, "the two passwords differ");
    }
    Ok(first)
}
