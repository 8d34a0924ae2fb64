import { ActionIcon, Box, Group, UnstyledButton } from '@mantine/core'
import { useMediaQuery } from '@mantine/hooks'
import { IconChevronLeft, IconChevronRight } from '@tabler/icons-react'
import { type ReactNode, useRef, useState } from 'react'
import classes from './carousel.module.css'

const SWIPE_PX = 100

function useSlidesInView(): number {
  const atOnce = { getInitialValueInEffect: false }
  const medium = useMediaQuery('(width < 1024px)', false, atOnce)
  const small = useMediaQuery('(width < 600px)', false, atOnce)
  if (small) return 1
  return medium ? 2 : 3
}

const wrap = (index: number, length: number) => ((index % length) + length) % length

interface CarouselProps {
  label: string
  slides: ReactNode[]
  durationMs: number
  /** Goes round and round, even when every slide is in view. Otherwise the last stop leads back to the first. */
  loop?: boolean
  /** Moves by as many slides as are in view, and not by one. */
  byPage?: boolean
}

/**
 * Written here because Embla, under Mantine's carousel, takes no duration in milliseconds and does not loop when
 * all slides fit. At rest only the slides in view exist, so no hidden one can take the focus.
 */
export function Carousel({ label, slides, durationMs, loop = false, byPage = false }: CarouselProps) {
  const inView = Math.min(useSlidesInView(), slides.length)
  const [place, setPlace] = useState({ from: 0, to: 0 })
  const pressedAt = useRef<number | null>(null)

  const step = byPage ? inView : 1
  const last = loop ? slides.length - 1 : slides.length - inView
  const stops = Array.from({ length: Math.ceil(last / step) + 1 }, (_, index) => Math.min(index * step, last))
  const to = loop ? place.to : Math.min(place.to, last)
  const from = loop ? place.from : Math.min(place.from, last)
  const shown = wrap(to, slides.length)
  const current = stops.findLastIndex((stop) => stop <= shown)
  const first = Math.min(from, to)
  const positions = Array.from({ length: Math.abs(to - from) + inView }, (_, index) => first + index)

  const goTo = (stop: number) => setPlace({ from: to, to: to + stop - shown })
  const move = (by: 1 | -1) => goTo(loop ? shown + by : (stops[wrap(current + by, stops.length)] ?? 0))

  function release(x: number) {
    const dragged = x - (pressedAt.current ?? x)
    pressedAt.current = null
    if (Math.abs(dragged) >= SWIPE_PX) move(dragged < 0 ? 1 : -1)
  }

  return (
    <div role="group" aria-roledescription="carrossel" aria-label={label}>
      <div
        className={classes.viewport}
        aria-live="polite"
        onPointerDown={(event) => {
          pressedAt.current = event.clientX
          event.currentTarget.setPointerCapture(event.pointerId)
        }}
        onPointerUp={(event) => release(event.clientX)}
      >
        <Box
          className={classes.track}
          key={to}
          data-moving={from !== to || undefined}
          style={{
            '--in-view': inView,
            '--from': from - first,
            '--to': to - first,
            '--duration': `${durationMs}ms`,
          }}
          onAnimationEnd={() => setPlace({ from: to, to })}
        >
          {positions.map((position) => (
            <div key={position} className={classes.slide} inert={position < to || position >= to + inView}>
              {slides[wrap(position, slides.length)]}
            </div>
          ))}
        </Box>
      </div>
      {stops.length > 1 && (
        <Group justify="center" gap={2} mt={6}>
          <ActionIcon variant="subtle" color="gray" aria-label="Anterior" onClick={() => move(-1)}>
            <IconChevronLeft size={18} />
          </ActionIcon>
          {stops.map((stop, index) => (
            <UnstyledButton
              key={stop}
              className={classes.dot}
              aria-label={`Ir para a posição ${index + 1} de ${stops.length}`}
              aria-current={index === current}
              onClick={() => goTo(stop)}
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
