//! The thick fog that a server can lay over the land.

use arwic_client::Fog;
use arwic_render::Atmosphere;
use glam::Vec3;

/// Seconds that it takes to close in, or to lift.
const FADE_TIME: f64 = 2.0;

#[derive(Default)]
pub(super) struct ServerFog {
    /// The last that there was, which may be lifting.
    fog: Option<Fog>,
    /// How much of it there is, from 0 to 1.
    share: f32,
    /// The time of the last picture.
    seconds: Option<f64>,
}

impl ServerFog {
    /// A fog that is there in the first picture is there in full.
    pub(super) fn update(&mut self, fog: Option<Fog>, seconds: f64) {
        let elapsed = self.seconds.replace(seconds).map_or(FADE_TIME, |last| (seconds - last).max(0.0));
        let step = (elapsed / FADE_TIME) as f32;
        self.share = (if fog.is_some() { self.share + step } else { self.share - step }).clamp(0.0, 1.0);
        self.fog = fog.or(self.fog);
    }

    /// How much of the sky shows through it.
    pub(super) fn clearness(&self) -> f32 {
        1.0 - self.share
    }

    pub(super) fn laid_over(&self, atmosphere: Atmosphere) -> Atmosphere {
        let Some(fog) = self.fog.filter(|_| self.share > 0.0) else { return atmosphere };
        let rgb = |red: u8, green: u8, blue: u8| Vec3::new(red.into(), green.into(), blue.into()) / 255.0;
        // Its colour, the metres at which it hides everything, and the strength of the ambient light.
        let (colour, end, brightness) = match fog {
            Fog::Red => (rgb(150, 0, 0), 50.0, 0.4),
            Fog::Blue => (rgb(50, 0, 150), 50.0, 0.3),
            Fog::White => (rgb(100, 100, 100), 30.0, 0.4),
            Fog::Green => (rgb(30, 100, 0), 50.0, 0.3),
            _ => (Vec3::ZERO, 40.0, 0.8),
        };
        let ambient = if fog == Fog::Black { rgb(150, 150, 150) } else { colour };
        atmosphere.engulfed(colour, end, ambient * brightness, self.share)
    }
}
