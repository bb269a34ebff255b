//! How an object shows on the radar, by the retail client's rules. Its height is shown more plainly than there.

use arwic_client::{Kind, Object, Session};
use arwic_protocol::{ObjectFlags, PropertyInt, RadarBehavior, RadarColor};
use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

/// Metres of height from which a blip counts as on another level.
const OTHER_LEVEL: f32 = 5.0;
/// The brightness of such a blip.
const DIMMED: f32 = 0.65;

/// The values of `PLAYER_KILLER_STATUS` that let players fight each other, with their flags in a description.
const KILLERS: [(i32, ObjectFlags); 2] =
    [(0x04, ObjectFlags::PLAYER_KILLER), (0x40, ObjectFlags::PK_LITE_STATUS)];

/// What an object is to the player, which gives its blip its shape.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Tie {
    None,
    Leader,
    Fellow,
    Allegiance,
    /// A player who may fight the player.
    Foe,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::panels) struct Blip {
    colour: RadarColor,
    tie: Tie,
}

impl Blip {
    /// `None` for what the server wants left off, as it does most things that are not alive.
    pub(in crate::panels) fn of(session: &Session, object: &Object) -> Option<Self> {
        use RadarBehavior as Shown;
        let is_shown = matches!(
            object.weenie.radar_behavior,
            Some(Shown::SHOW_MOVEMENT | Shown::SHOW_ATTACKING | Shown::SHOW_ALWAYS)
        );
        if !is_shown || object.is_ui_hidden() || object.id == session.player().id {
            return None;
        }
        let tie = tie(session, object);
        let flags = object.weenie.flags;
        let colour = match (object.weenie.radar_color, object.kind()) {
            _ if matches!(tie, Tie::Leader | Tie::Fellow) => RadarColor::BRIGHT_GREEN,
            (Some(own), _) if ![RadarColor::DEFAULT, RadarColor::WHITE].contains(&own) => own,
            (_, Kind::Portal) => RadarColor::PURPLE,
            (_, Kind::Vendor) => RadarColor::YELLOW,
            (_, Kind::Creature) => RadarColor::GOLD,
            _ if flags.contains(ObjectFlags::PLAYER_KILLER) => RadarColor::RED,
            _ if flags.contains(ObjectFlags::PK_LITE_STATUS) => RadarColor::PINK,
            _ => RadarColor::WHITE,
        };
        Some(Self { colour, tie })
    }

    /// Draws it, for an object `up` metres above the player. On another level it is dim, with an arrow that way.
    pub(in crate::panels) fn paint(self, painter: &Painter, at: Pos2, up: f32) {
        let is_level = up.abs() < OTHER_LEVEL;
        let colour = rgb(self.colour).gamma_multiply(if is_level { 1.0 } else { DIMMED });
        let line = Stroke::new(1.3, colour);
        let triangle = |way: f32| {
            let corners = [vec2(0.0, -4.0), vec2(3.6, 2.6), vec2(-3.6, 2.6)].map(|corner| at + corner * way);
            Shape::convex_polygon(corners.into(), colour, Stroke::NONE)
        };
        let stroke = |way: Vec2| Shape::line_segment([at - way, at + way], line);
        painter.add(match self.tie {
            Tie::None => Shape::circle_filled(at, 2.6, colour),
            Tie::Leader => triangle(1.0),
            Tie::Fellow => triangle(-1.0),
            Tie::Allegiance => {
                Shape::rect_stroke(Rect::from_center_size(at, Vec2::splat(6.0)), 0, line, StrokeKind::Inside)
            }
            Tie::Foe => Shape::Vec(vec![stroke(vec2(3.0, 3.0)), stroke(vec2(3.0, -3.0))]),
        });
        if !is_level {
            let corners = [vec2(-3.0, -4.5), vec2(0.0, -7.5), vec2(3.0, -4.5)];
            painter.line(corners.map(|corner| at + corner * up.signum()).into(), line);
        }
    }
}

/// A name, and how far above or below the player it is if that is another level.
pub(in crate::panels) fn with_height(name: &str, up: f32) -> String {
    match up {
        OTHER_LEVEL.. => format!("{name}, {up:.0} m above"),
        _ if up <= -OTHER_LEVEL => format!("{name}, {:.0} m below", -up),
        _ => name.to_owned(),
    }
}

fn tie(session: &Session, object: &Object) -> Tie {
    let fellowship = session.social().fellowship.as_ref();
    let own_monarch = session.objects().get(session.player().id).and_then(|player| player.weenie.monarch);
    let own_status = session.player().int(PropertyInt::PLAYER_KILLER_STATUS);
    if fellowship.is_some_and(|it| it.leader == object.id) {
        Tie::Leader
    } else if fellowship.is_some_and(|it| it.members.iter().any(|fellow| fellow.id == object.id)) {
        Tie::Fellow
    } else if own_monarch.is_some() && object.weenie.monarch == own_monarch {
        Tie::Allegiance
    } else if KILLERS
        .iter()
        .any(|&(status, flag)| own_status == Some(status) && object.weenie.flags.contains(flag))
    {
        Tie::Foe
    } else {
        Tie::None
    }
}

fn rgb(colour: RadarColor) -> Color32 {
    match colour {
        RadarColor::BLUE => Color32::from_rgb(96, 172, 255),
        RadarColor::GOLD => Color32::from_rgb(255, 168, 84),
        RadarColor::PURPLE => Color32::from_rgb(208, 140, 255),
        RadarColor::RED => Color32::from_rgb(255, 72, 96),
        RadarColor::PINK => Color32::from_rgb(255, 168, 192),
        RadarColor::GREEN => Color32::from_rgb(40, 160, 84),
        RadarColor::YELLOW => Color32::from_rgb(255, 244, 128),
        RadarColor::CYAN => Color32::from_rgb(64, 240, 240),
        RadarColor::BRIGHT_GREEN => Color32::from_rgb(72, 255, 72),
        _ => Color32::WHITE,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use arwic_protocol::{CreateObject, ServerMessage};
    use arwic_wire::ObjectId;
    use std::time::Duration;

    const OTHER: ObjectId = ObjectId(0x5000_0002);

    fn blip_after(behavior: Option<RadarBehavior>, updates: &[(PropertyInt, i32)]) -> Option<RadarColor> {
        let mut session = Session::new(arwic_client::Options::new("ada"));
        session.receive_message(Duration::ZERO, &ServerMessage::PlayerCreate { id: ObjectId(0x5000_0001) });
        let mut other = CreateObject { id: OTHER, ..CreateObject::default() };
        (other.weenie.flags, other.weenie.radar_behavior) = (ObjectFlags::PLAYER, behavior);
        session.receive_message(Duration::ZERO, &ServerMessage::CreateObject(other.into()));
        for (sequence, &(key, value)) in (0..).zip(updates) {
            let update = ServerMessage::PublicUpdateInt { sequence, id: OTHER, key, value };
            session.receive_message(Duration::ZERO, &update);
        }
        Blip::of(&session, session.objects().get(OTHER).unwrap()).map(|blip| blip.colour)
    }

    #[test]
    fn a_blip_follows_what_the_server_says_of_its_object() {
        let (always, status) = (Some(RadarBehavior::SHOW_ALWAYS), PropertyInt::PLAYER_KILLER_STATUS);
        assert_eq!([None, Some(RadarBehavior::SHOW_NEVER)].map(|shown| blip_after(shown, &[])), [None; 2]);
        assert_eq!(blip_after(always, &[]), Some(RadarColor::WHITE));
        assert_eq!(blip_after(always, &[(status, 4)]), Some(RadarColor::RED));
        assert_eq!(blip_after(always, &[(status, 4), (status, 0x40)]), Some(RadarColor::PINK));
        assert_eq!(blip_after(always, &[(status, 4), (status, 2)]), Some(RadarColor::WHITE));
        assert_eq!(
            blip_after(always, &[(status, 4), (PropertyInt::RADAR_BLIP_COLOR, 9)]),
            Some(RadarColor::CYAN)
        );
    }

    #[test]
    fn height_is_told_from_five_metres() {
        let told = [4.9, -4.9, 6.2, -12.0].map(|up| with_height("Rat", up));
        assert_eq!(told, ["Rat", "Rat", "Rat, 6 m above", "Rat, 12 m below"]);
    }
}
