//! Printing an encoded message as proto3 JSON, with default values.
//!
//! It gives what [`gps_proto::Json`] gives, but builds no message on the way, which is most of the
//! cost of a REST answer.

use std::error::Error;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use prost::Message;
use prost::encoding::{WireType, decode_key, decode_varint};
use prost_reflect::{Kind, MessageDescriptor};
use prost_types::Timestamp;
use serde::Serialize;
use tonic::Status;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A message's fields, in order of number.
pub(crate) struct Shape(Vec<Field>);

struct Field {
    number: u32,
    /// `"name":`
    key: String,
    form: Form,
    is_list: bool,
    is_optional: bool,
}

enum Form {
    Bool,
    Int32,
    Float,
    Double,
    Text,
    Bytes,
    Enum(Vec<(i32, String)>),
    Time,
    Message(Shape),
}

/// A field's value in the protobuf encoding: a number or some bytes. The default of this is also
/// the default of every protobuf type.
#[derive(Clone, Copy, Default)]
struct Raw<'a> {
    bits: u64,
    bytes: &'a [u8],
}

impl Shape {
    /// `None` if it has a type that the API has had no use for, such as a map or a 64-bit integer.
    pub(crate) fn of(message: &MessageDescriptor) -> Option<Self> {
        let fields = message.fields().map(|field| {
            let form = match field.kind() {
                Kind::Bool => Form::Bool,
                Kind::Int32 => Form::Int32,
                Kind::Float => Form::Float,
                Kind::Double => Form::Double,
                Kind::String => Form::Text,
                Kind::Bytes => Form::Bytes,
                Kind::Enum(kind) => {
                    Form::Enum(kind.values().map(|one| (one.number(), one.name().into())).collect())
                }
                Kind::Message(kind) if kind.full_name() == "google.protobuf.Timestamp" => {
                    Form::Time
                }
                Kind::Message(kind) if kind.package_name() == "gps.v1" && !kind.is_map_entry() => {
                    Form::Message(Self::of(&kind)?)
                }
                _ => return None,
            };
            let (number, key) = (field.number(), format!("\"{}\":", field.json_name()));
            Some(Field {
                number,
                key,
                form,
                is_list: field.is_list(),
                is_optional: field.supports_presence(),
            })
        });
        fields.collect::<Option<_>>().map(Self)
    }

    pub(crate) fn print(&self, encoded: &[u8]) -> std::result::Result<Vec<u8>, Status> {
        let out = Vec::with_capacity(3 * encoded.len() + 64);
        let mut printer = Printer { out, found: Vec::with_capacity(128) };
        let printed = printer.message(self, encoded);
        printed.map_err(|cause| Status::internal(format!("an answer is damaged: {cause}")))?;
        Ok(printer.out)
    }
}

struct Printer<'a> {
    out: Vec<u8>,
    /// The numbers and values of the fields in each message that is under way, outermost first.
    found: Vec<(u32, WireType, Raw<'a>)>,
}

impl<'a> Printer<'a> {
    fn message(&mut self, shape: &Shape, mut encoded: &'a [u8]) -> Result<()> {
        let start = self.found.len();
        while !encoded.is_empty() {
            let (number, wire) = decode_key(&mut encoded)?;
            self.found.push((number, wire, read(wire, &mut encoded)?));
        }
        self.found[start..].sort_by_key(|&(number, ..)| number);

        self.out.push(b'{');
        let mut next = start;
        for field in &shape.0 {
            // A newer replica may send fields that this one does not know.
            next += self.found[next..].iter().take_while(|one| one.0 < field.number).count();
            let count = self.found[next..].iter().take_while(|one| one.0 == field.number).count();
            let own = next..next + count;
            next = own.end;
            if own.is_empty() && field.is_optional {
                continue;
            }
            self.out.extend_from_slice(field.key.as_bytes());
            if field.is_list {
                self.out.push(b'[');
                own.into_iter().try_for_each(|place| self.items(&field.form, place))?;
                self.close(b']');
                self.out.push(b',');
            } else {
                self.value(
                    &field.form,
                    own.last().map(|place| self.found[place].2).unwrap_or_default(),
                )?;
            }
        }
        self.found.truncate(start);
        self.close(b'}');
        Ok(())
    }

    /// A list's numbers may be packed into one value.
    fn items(&mut self, form: &Form, place: usize) -> Result<()> {
        let (_, wire, mut raw) = self.found[place];
        let packed = match (wire, form) {
            (WireType::LengthDelimited, Form::Bool | Form::Int32 | Form::Enum(_)) => {
                WireType::Varint
            }
            (WireType::LengthDelimited, Form::Float) => WireType::ThirtyTwoBit,
            (WireType::LengthDelimited, Form::Double) => WireType::SixtyFourBit,
            _ => return self.value(form, raw),
        };
        while !raw.bytes.is_empty() {
            self.value(form, read(packed, &mut raw.bytes)?)?;
        }
        Ok(())
    }

    /// Writes the value, followed by a comma.
    fn value(&mut self, form: &Form, Raw { bits, bytes }: Raw<'a>) -> Result<()> {
        match form {
            Form::Bool => self.plain(bits != 0),
            Form::Int32 => self.plain(bits as i32),
            Form::Float => self.real(f32::from_bits(bits as u32)),
            Form::Double => self.real(f64::from_bits(bits)),
            Form::Text => self.text(bytes),
            Form::Bytes => self.plain(STANDARD.encode(bytes)),
            Form::Enum(names) => match names.iter().find(|(number, _)| *number == bits as i32) {
                Some((_, name)) => self.text(name.as_bytes()),
                None => self.plain(bits as i32),
            },
            Form::Time => self.text(Timestamp::decode(bytes)?.to_string().as_bytes()),
            Form::Message(shape) => self.message(shape, bytes),
        }?;
        self.out.push(b',');
        Ok(())
    }

    fn text(&mut self, text: &[u8]) -> Result<()> {
        if !text.iter().all(|byte| matches!(byte, b' '..=b'~') && !matches!(byte, b'"' | b'\\')) {
            return self.plain(str::from_utf8(text)?);
        }
        self.out.push(b'"');
        self.out.extend_from_slice(text);
        self.out.push(b'"');
        Ok(())
    }

    fn real(&mut self, number: impl Serialize + Into<f64> + Copy) -> Result<()> {
        match number.into() {
            f64::INFINITY => self.plain("Infinity"),
            f64::NEG_INFINITY => self.plain("-Infinity"),
            other if other.is_nan() => self.plain("NaN"),
            _ => self.plain(number),
        }
    }

    fn plain(&mut self, value: impl Serialize) -> Result<()> {
        Ok(serde_json::to_writer(&mut self.out, &value)?)
    }

    fn close(&mut self, bracket: u8) {
        self.out.pop_if(|last| *last == b',');
        self.out.push(bracket);
    }
}

fn read<'a>(wire: WireType, encoded: &mut &'a [u8]) -> Result<Raw<'a>> {
    let length = match wire {
        WireType::Varint => return Ok(Raw { bits: decode_varint(encoded)?, bytes: &[] }),
        WireType::LengthDelimited => decode_varint(encoded)?.try_into()?,
        WireType::ThirtyTwoBit => 4,
        WireType::SixtyFourBit => 8,
        WireType::StartGroup | WireType::EndGroup => return Err("it has a group".into()),
    };
    let bytes = encoded.split_off(..length).ok_or("it is cut short")?;
    Ok(match wire {
        WireType::LengthDelimited => Raw { bits: 0, bytes },
        _ => Raw {
            bits: bytes.iter().rfold(0, |bits, &byte| bits << 8 | u64::from(byte)),
            bytes: &[],
        },
    })
}

#[cfg(test)]
mod tests {
    use prost_reflect::{DynamicMessage, Value};
    use rand::rngs::StdRng;
    use rand::seq::{IndexedRandom, IteratorRandom};
    use rand::{RngExt, SeedableRng};

    use super::*;

    fn value(kind: &Kind, luck: &mut StdRng) -> Value {
        let texts = ["", "SA", "a,", "say \"no\"", "C:\\", "Åsa ♠", "tab\t\u{7f}\u{0}"];
        let reals = [0.0, 0.1, -3.0, 1e21, 1e-7, f64::NAN, f64::INFINITY, f64::NEG_INFINITY];
        match kind {
            Kind::Bool => Value::Bool(luck.random()),
            Kind::Int32 => Value::I32(luck.random::<i32>() >> luck.random_range(0..32)),
            Kind::Float => Value::F32(*reals.choose(luck).unwrap() as f32),
            Kind::Double => Value::F64(*reals.choose(luck).unwrap()),
            Kind::String => Value::String(texts.choose(luck).unwrap().to_string()),
            Kind::Bytes => Value::Bytes(texts.choose(luck).unwrap().as_bytes().into()),
            Kind::Enum(kind) => Value::EnumNumber(
                kind.values().map(|one| one.number()).chain([99]).choose(luck).unwrap(),
            ),
            Kind::Message(kind) => Value::Message(message(kind, luck)),
            other => panic!("{other:?} is not printed"),
        }
    }

    fn message(kind: &MessageDescriptor, luck: &mut StdRng) -> DynamicMessage {
        let mut message = DynamicMessage::new(kind.clone());
        if kind.name() == "Timestamp" {
            let nanos = *[0, 5, 7_000, 120_000_000].choose(luck).unwrap();
            message
                .transcode_from(&Timestamp { seconds: luck.random::<i32>().into(), nanos })
                .unwrap();
            return message;
        }
        for field in kind.fields() {
            let values =
                Vec::from_iter((0..luck.random_range(0..3)).map(|_| value(&field.kind(), luck)));
            match values.first().cloned() {
                Some(_) if field.is_list() => message.set_field(&field, Value::List(values)),
                Some(one) => message.set_field(&field, one),
                None => {}
            }
        }
        message
    }

    #[test]
    fn every_answer_prints_as_reflection_prints_it() {
        let mut luck = StdRng::seed_from_u64(1992);
        for route in crate::Route::all() {
            for _ in 0..40 {
                let message = message(&route.method.output(), &mut luck);
                // With a field from a later release in front: number 1000, holding 1.
                let encoded = [&[0xc0, 0x3e, 1], &*message.encode_to_vec()].concat();
                let printed = String::from_utf8(route.answer.print(&encoded).unwrap()).unwrap();
                assert_eq!(printed, serde_json::to_string(&gps_proto::Json(message)).unwrap());
            }
        }
    }

    #[test]
    fn a_message_that_is_cut_short_is_an_error() {
        let player = gps_proto::pool().get_message_by_name("gps.v1.Player").unwrap();
        let error = Shape::of(&player).unwrap().print(&[0x0a, 5, b'a']).unwrap_err();
        assert_eq!(error.message(), "an answer is damaged: it is cut short");
    }
}
