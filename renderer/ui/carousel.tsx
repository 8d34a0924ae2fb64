import { Carousel as MantineCarousel } from '@mantine/carousel'
import '@mantine/carousel/styles.css'
import { ActionIcon, Group, UnstyledButton } from '@mantine/core'
import { useMediaQuery, useReducedMotion } from '@mantine/hooks'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import type { EmblaCarouselType } from 'embla-carousel'
import { type ReactNode, useRef, useState } from 'react'
import classes from './carousel.module.css'

const SWIPE_PX = 100
/** Embla's duration is a spring's stiffness, and this one settles in 500 ms. */
const LOOP_SPRING = 22
/** Mantine's own labels are in English. */
const NO_ENGLISH = { role: undefined, 'aria-roledescription': undefined, 'aria-label': undefined }

interface CarouselProps {
  label: string
  slides: ReactNode[]
  /** Goes round and round, even when every slide is in view. Otherwise the last stop leads back to the first. */
  loop?: boolean
  /** Moves by as many slides as are in view, and not by one. */
  byPage?: boolean
}

export function Carousel({ label, slides, loop = false, byPage = false }: CarouselProps) {
  const atOnce = { getInitialValueInEffect: false }
  const narrow = [
    useMediaQuery('(width < 1024px)', false, atOnce),
    useMediaQuery('(width < 600px)', false, atOnce),
  ]
  const inView = Math.min(3 - narrow.filter(Boolean).length, slides.length)
  const still = useReducedMotion()
  // Embla loops only with slides to spare.
  const all = loop ? [...slides, ...slides, ...slides] : slides
  const start = loop ? slides.length : 0
  const [embla, setEmbla] = useState<EmblaCarouselType>()
  const [stop, setStop] = useState(start)
  const pressedAt = useRef(0)

  const step = byPage ? inView : 1
  const stops = loop ? slides.length : Math.ceil((slides.length - inView) / step) + 1
  const first = loop ? stop : Math.min(stop * step, slides.length - inView)
  const move = (by: number) => embla?.scrollTo(loop ? stop + by : (stop + by + stops) % stops)

  return (
    <div role="group" aria-roledescription="carrossel" aria-label={label}>
      <MantineCarousel
        {...NO_ENGLISH}
        aria-live="polite"
        classNames={classes}
        mod={{ loop }}
        withControls={false}
        slideSize={`${100 / inView}%`}
        slideGap="sm"
        initialSlide={start}
        emblaOptions={{
          loop,
          align: 'start',
          slidesToScroll: step,
          watchDrag: false,
          duration: loop && !still ? LOOP_SPRING : 0,
        }}
        getEmblaApi={setEmbla}
        onSlideChange={setStop}
        onPointerDown={(event) => {
          pressedAt.current = event.clientX
          event.currentTarget.setPointerCapture(event.pointerId)
        }}
        onPointerUp={({ clientX }) => {
          const dragged = pressedAt.current - clientX
          if (Math.abs(dragged) >= SWIPE_PX) move(Math.sign(dragged))
        }}
      >
        {all.map((slide, at) => {
          const hidden = (at - first + all.length) % all.length >= inView
          return (
            <MantineCarousel.Slide key={at} {...NO_ENGLISH} inert={hidden} aria-hidden={hidden}>
              {slide}
            </MantineCarousel.Slide>
          )
        })}
      </MantineCarousel>
      {stops > 1 && (
        <Group justify="center" gap={2} mt={6}>
          <ActionIcon variant="subtle" color="gray" aria-label="Anterior" onClick={() => move(-1)}>
            <IconChevronLeft size={18} />
          </ActionIcon>
          {Array.from({ length: stops }, (_, at) => (
            <UnstyledButton
              key={at}
              className={classes.dot}
              aria-label={`Ir para a posição ${at + 1} de ${stops}`}
              aria-current={at === stop % stops}
              onClick={() => move(at - (stop % stops))}
            />
          ))}
          <ActionIcon variant="subtle" color="gray" aria-label="Próximo" onClick={() => move(1)}>
            <IconChevronRight size={18} />
          </ActionIcon>
        </Group>
      )}
    </div>
  )
}
