//! The system's default sound card.

use crate::platform::Audio;
use arwic_audio::{Output, Soundscape};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{
    BufferSize, Device, ErrorKind, FromSample, OutputCallbackInfo, SampleFormat, SizedSample, Stream,
    StreamConfig, SupportedBufferSize,
};
use std::sync::{Arc, OnceLock};

/// How many buffers the card is asked to take in a second. More would come sooner, but break up on a busy machine.
const BUFFERS_A_SECOND: u32 = 40;

#[derive(Default)]
pub(super) struct SoundCard {
    stream: Option<Stream>,
    /// Why the stream has stopped. The card's own thread sets it.
    failure: Arc<OnceLock<String>>,
}

impl Audio for SoundCard {
    fn start(&mut self) -> Result<Soundscape, String> {
        *self = Self::default();
        // ALSA would otherwise print a page of its own to the terminal when there is no card.
        #[cfg(target_os = "linux")]
        let _ = alsa::Output::local_error_handler();
        self.open().map_err(|error| {
            tracing::debug!("the sound card did not open: {error:?}");
            reason(&error)
        })
    }

    fn tick(&mut self) -> Result<(), String> {
        let Some(failure) = self.failure.get() else { return Ok(()) };
        self.stream = None;
        Err(failure.clone())
    }
}

impl SoundCard {
    fn open(&mut self) -> Result<Soundscape, cpal::Error> {
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or_else(|| cpal::Error::new(ErrorKind::DeviceNotAvailable))?;
        let supported = device.default_output_config()?;
        let mut config = supported.config();
        if let SupportedBufferSize::Range { min, max } = *supported.buffer_size() {
            config.buffer_size = BufferSize::Fixed((config.sample_rate / BUFFERS_A_SECOND).max(min).min(max));
        }
        let (soundscape, output) = Soundscape::new(config.sample_rate);
        let stream = match supported.sample_format() {
            SampleFormat::I16 => self.stream::<i16>(&device, config, output),
            SampleFormat::U16 => self.stream::<u16>(&device, config, output),
            SampleFormat::I32 => self.stream::<i32>(&device, config, output),
            // Most cards that prefer some other format take this one too.
            _ => self.stream::<f32>(&device, config, output),
        }?;
        stream.play()?;
        self.stream = Some(stream);
        Ok(soundscape)
    }

    fn stream<T: SizedSample + FromSample<f32>>(
        &self,
        device: &Device,
        config: StreamConfig,
        mut output: Output,
    ) -> Result<Stream, cpal::Error> {
        let channels = config.channels;
        let mut mixed = Vec::new();
        let fill = move |samples: &mut [T], _: &OutputCallbackInfo| {
            mixed.resize(samples.len(), 0.0);
            output.fill(&mut mixed, channels);
            for (sample, &value) in samples.iter_mut().zip(&mixed) {
                *sample = T::from_sample(value);
            }
        };
        let failure = self.failure.clone();
        let on_error = move |error: cpal::Error| {
            // The stream plays on after these.
            if !matches!(error.kind(), ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied)
            {
                failure.get_or_init(|| reason(&error));
            }
        };
        device.build_output_stream(config, fill, on_error, None)
    }
}

fn reason(error: &cpal::Error) -> String {
    match error.kind() {
        ErrorKind::DeviceNotAvailable | ErrorKind::HostUnavailable => "no audio device was found".into(),
        ErrorKind::DeviceBusy => "another program has the audio device".into(),
        _ => format!("the audio device failed ({error})"),
    }
}
