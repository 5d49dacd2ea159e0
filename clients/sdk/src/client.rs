//! Calling a service, and staying logged in to it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use gps_proto::limits;
use gps_proto::v1::{
    DeleteMeRequest, DownloadEventRequest, FilePiece, ImportEventRequest, ImportEventResponse,
    LogInRequest, LogOutRequest, Login, Player, RefreshRequest, RegisterRequest, UpdateMeRequest,
};
use tokio::sync::Mutex;
use tonic::transport::{Channel, ClientTlsConfig, Endpoint};
use tonic::{Code, Response, Status};

use crate::home::Kept;
use crate::{Api, Error, Home, Table, url};

const PATIENCE: Duration = Duration::from_secs(10);

/// For how long a call is made again, while the service says that it is too busy to begin it.
const WHILE_BUSY: Duration = Duration::from_secs(60);

/// Waits as long as a busy service asks, and some more so that a crowd does not come back together.
/// False for any other refusal.
async fn has_waited(refusal: &Status, start: Instant) -> bool {
    let busy = Some(refusal).filter(|status| status.code() == Code::Unavailable);
    let seconds =
        busy.and_then(|busy| busy.metadata().get("retry-after")?.to_str().ok()?.parse().ok());
    let wait = seconds.map(|seconds: u16| {
        Duration::from_secs(seconds.into()).mul_f64(1.0 + rand::random::<f64>())
    });
    let Some(wait) = wait.filter(|&wait| start.elapsed() + wait < WHILE_BUSY) else { return false };
    tokio::time::sleep(wait).await;
    true
}

/// One service, and at most one login to it. Clones share the connection and the login.
#[derive(Clone)]
pub struct Client {
    url: String,
    channel: Channel,
    home: Option<Home>,
    key: Option<String>,
    login: Arc<Mutex<Option<Kept>>>,
}

impl Client {
    /// A visitor to the service at this address. It connects when first used, and again as needed.
    /// For `https://` it trusts the system's root certificates, or those in `SSL_CERT_FILE`.
    ///
    /// # Panics
    ///
    /// Outside a Tokio runtime.
    pub fn new(url: &str) -> Result<Self, Error> {
        let url = url::normalise(url)?;
        let wrong = |cause| Error::Url { url: url.clone(), cause };
        let mut endpoint =
            Endpoint::from_shared(url.clone()).map_err(|_| wrong("it is not a URL"))?;
        if url.starts_with("https:") {
            let tls = endpoint.tls_config(ClientTlsConfig::new().with_native_roots());
            endpoint =
                tls.map_err(|_| wrong("TLS needs a host's name, and root certificates here"))?;
        }
        let channel = endpoint
            .connect_timeout(PATIENCE)
            .http2_keep_alive_interval(PATIENCE)
            .keep_alive_timeout(2 * PATIENCE)
            .connect_lazy();
        Ok(Self { url, channel, home: None, key: None, login: Arc::default() })
    }

    /// Takes up the login that the folder has for this service, and keeps later ones there.
    pub fn with_home(self, home: Home) -> Result<Self, Error> {
        let login = Arc::new(Mutex::new(home.login(&self.url)?));
        Ok(Self { home: Some(home), login, ..self })
    }

    /// Calls with a bot's key, or with the key chosen for a self-hosted table, and no login.
    pub fn with_key(self, key: &str) -> Self {
        Self { key: Some(key.trim().to_owned()), ..self }
    }

    /// A table that this client has joined.
    pub fn table(&self, id: &str) -> Table {
        Table::new(self.clone(), id)
    }

    /// Gives the account another name.
    pub async fn rename(&self, name: &str) -> Result<Player, Error> {
        let request = UpdateMeRequest { name: Some(name.to_owned()), ..Default::default() };
        let player =
            self.call(async move |api| api.players().update_me(request.clone()).await).await?;
        let mut login = self.login.lock().await;
        let renamed = login.clone().map(|kept| kept.named(&player.name));
        self.replace(&mut login, renamed)?;
        Ok(player)
    }

    /// The service's address, as `http://host:port` or `https://host:port`.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The name that is logged in.
    pub async fn name(&self) -> Option<String> {
        self.login.lock().await.as_ref().map(|login| login.name.clone())
    }

    /// Makes an account, and logs it in.
    pub async fn register(&self, request: RegisterRequest) -> Result<Player, Error> {
        self.begin(|| async { self.api(None).players().register(request.clone()).await }).await
    }

    /// Logs in, in place of any earlier login.
    pub async fn log_in(&self, name: &str, password: &str) -> Result<Player, Error> {
        let request = LogInRequest { name: name.to_owned(), password: password.to_owned() };
        self.begin(|| async { self.api(None).players().log_in(request.clone()).await }).await
    }

    /// Ends the login, if there is one. It is kept if the service cannot be told.
    pub async fn log_out(&self) -> Result<(), Error> {
        let mut login = self.login.lock().await;
        let Some(kept) = login.as_ref() else { return Ok(()) };
        let request = LogOutRequest { refresh_token: kept.refresh_token.clone() };
        match self.api(None).players().log_out(request).await {
            Err(status) if status.code() != Code::Unauthenticated => Err(self.error(status)),
            _ => self.replace(&mut login, None),
        }
    }

    /// Deletes the account for good, and forgets its login.
    pub async fn delete_account(&self, password: &str) -> Result<(), Error> {
        let request = DeleteMeRequest { password: password.to_owned() };
        self.call(async move |api| api.players().delete_me(request.clone()).await).await?;
        self.replace(&mut *self.login.lock().await, None)
    }

    /// Makes a call with a fresh access token. If the token is refused, it is renewed and `call`
    /// runs once more. If the login has ended, it is forgotten and the call is a visitor's.
    /// While the service is too busy to begin it, it is made again for up to a minute.
    pub async fn call<T>(
        &self,
        call: impl AsyncFn(Api) -> Result<Response<T>, Status>,
    ) -> Result<T, Error> {
        let (start, mut token, mut is_renewed) = (Instant::now(), self.token(None).await?, false);
        loop {
            let refusal = match call(self.api(token.as_deref())).await {
                Ok(answer) => return Ok(answer.into_inner()),
                Err(status) => status,
            };
            if refusal.code() == Code::Unauthenticated && token.is_some() && !is_renewed {
                (token, is_renewed) = (self.token(token).await?, true);
            } else if !has_waited(&refusal, start).await {
                return Err(self.error(refusal));
            }
        }
    }

    /// Imports the event in a file. `options` gives all but the `data`. That goes in pieces, and
    /// so do the `hands`.
    pub async fn import(
        &self,
        options: ImportEventRequest,
        file: &[u8],
    ) -> Result<ImportEventResponse, Error> {
        self.import_showing(options, file, |_| {}).await
    }

    /// As [`import`](Self::import), and `sent` hears how many bytes have gone.
    pub async fn import_showing(
        &self,
        mut options: ImportEventRequest,
        file: &[u8],
        sent: impl Fn(usize) + Clone + Send + 'static,
    ) -> Result<ImportEventResponse, Error> {
        let hands = std::mem::take(&mut options.hands);
        self.call(async |api| {
            let piece =
                |data: &[u8]| ImportEventRequest { data: data.to_vec(), ..Default::default() };
            let mut pieces =
                vec![ImportEventRequest { data: Vec::new(), last: false, ..options.clone() }];
            pieces.extend(file.chunks(limits::PIECE_BYTES).map(piece));
            pieces.extend(
                hands.chunks(limits::PIECE_BYTES).map(|hands| ImportEventRequest {
                    hands: hands.to_vec(),
                    ..Default::default()
                }),
            );
            pieces.push(ImportEventRequest { last: true, ..Default::default() });
            let (sent, mut bytes) = (sent.clone(), 0);
            let pieces = pieces.into_iter().inspect(move |piece| {
                bytes += piece.data.len() + piece.hands.len();
                sent(bytes);
            });
            api.duplicate().import_event(futures_util::stream::iter(pieces)).await
        })
        .await
    }

    /// An event as it stands, as `pbn`, `usebio` or `csv`. The one piece holds the whole file.
    pub async fn download_event(&self, id: &str, format: &str) -> Result<FilePiece, Error> {
        let request = DownloadEventRequest { id: id.to_owned(), format: format.to_owned() };
        let mut pieces = self
            .call(async move |api| api.duplicate().download_event(request.clone()).await)
            .await?;
        let mut file: Option<FilePiece> = None;
        while let Some(piece) = pieces.message().await.map_err(|status| self.error(status))? {
            match &mut file {
                Some(file) => file.data.extend(piece.data),
                None => file = Some(piece),
            }
        }
        Ok(file.unwrap_or_default())
    }

    fn api(&self, token: Option<&str>) -> Api {
        Api::new(&self.channel, token)
    }

    fn error(&self, status: Status) -> Error {
        Error::of_call(&self.url, status)
    }

    async fn begin<F>(&self, call: impl Fn() -> F) -> Result<Player, Error>
    where
        F: Future<Output = Result<Response<Login>, Status>>,
    {
        let start = Instant::now();
        let login = loop {
            match call().await {
                Ok(answer) => break answer.into_inner(),
                Err(refusal) if has_waited(&refusal, start).await => {}
                Err(refusal) => return Err(self.error(refusal)),
            }
        };
        let kept = Kept::new(&login);
        *self.login.lock().await = Some(kept.clone());
        self.home.iter().try_for_each(|home| home.begin(&self.url, kept.clone()))?;
        Ok(login.player.unwrap_or_default())
    }

    fn replace(&self, held: &mut Option<Kept>, new: Option<Kept>) -> Result<(), Error> {
        match (&self.home, std::mem::replace(held, new.clone())) {
            (Some(home), Some(old)) => home.replace(&self.url, &old, new),
            _ => Ok(()),
        }
    }

    /// An access token that is not about to expire, and is not the one that was just refused.
    async fn token(&self, refused: Option<String>) -> Result<Option<String>, Error> {
        if self.key.is_some() {
            return Ok(self.key.clone());
        }
        let is_stale = |kept: &Kept| kept.is_due() || Some(&kept.access_token) == refused.as_ref();
        let mut login = self.login.lock().await;
        // Another program may have spent the refresh token, and kept the next.
        if let (Some(home), Some(own)) = (&self.home, login.as_mut().filter(|own| is_stale(own)))
            && let Some(stored) = home.login(&self.url)?
            && stored.player_id == own.player_id
        {
            *own = stored;
        }
        if let Some(kept) = login.clone().filter(is_stale) {
            let request =
                RefreshRequest { refresh_token: kept.refresh_token, request_id: kept.request_id };
            let renewed = match self.api(None).players().refresh(request).await {
                Ok(answer) => Some(Kept::new(answer.get_ref())),
                Err(status) if status.code() == Code::Unauthenticated => None,
                Err(status) => return Err(self.error(status)),
            };
            self.replace(&mut login, renewed)?;
        }
        Ok(login.as_ref().map(|kept| kept.access_token.clone()))
    }
}
