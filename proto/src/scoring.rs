//! Between the API's scoring methods and the engine's.

use gps_bridge::Method;

use crate::v1::Scoring;

impl Scoring {
    /// The engine's method, unless none is specified.
    pub fn method(self) -> Option<Method> {
        match self {
            Self::Unspecified => None,
            Self::Imp => Some(Method::CrossImps),
            Self::Mp => Some(Method::Matchpoints),
            Self::Butler => Some(Method::Butler),
        }
    }
}

impl From<Method> for Scoring {
    fn from(method: Method) -> Self {
        match method {
            Method::CrossImps => Self::Imp,
            Method::Matchpoints => Self::Mp,
            Method::Butler | Method::UntrimmedButler => Self::Butler,
            _ => Self::Unspecified,
        }
    }
}
