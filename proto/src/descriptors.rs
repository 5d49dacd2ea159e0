//! The protos as data, and the JSON form of their messages.

use std::sync::LazyLock;

use prost_reflect::{DescriptorPool, DynamicMessage, SerializeOptions};

/// The encoded `FileDescriptorSet`, with comments and options.
pub const DESCRIPTORS: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/descriptors.bin"));

/// Every service and message of the API.
pub fn pool() -> &'static DescriptorPool {
    static POOL: LazyLock<DescriptorPool> = LazyLock::new(|| {
        DescriptorPool::decode(DESCRIPTORS).expect("the build checked the protos")
    });
    &POOL
}

/// A message that serialises as REST prints it: proto3 JSON, with default values.
#[derive(Debug)]
pub struct Json(pub DynamicMessage);

impl Json {
    /// The JSON form of a message of [`v1`](crate::v1).
    ///
    /// # Panics
    ///
    /// If the message is not of this API.
    pub fn of<M: prost::Name>(message: &M) -> Self {
        let descriptor = pool().get_message_by_name(&M::full_name()).expect("a message of the API");
        let mut dynamic = DynamicMessage::new(descriptor);
        dynamic.transcode_from(message).expect("a message fits its own descriptor");
        Self(dynamic)
    }
}

impl serde::Serialize for Json {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0
            .serialize_with_options(serializer, &SerializeOptions::new().skip_default_fields(false))
    }
}
