import type { ReactNode } from 'react'
import type { Language } from '../../../electron/domain/statistics/language.ts'
import type { Sheet } from '../../../electron/domain/statistics/sheet.ts'

/** A chart or a map. It has plain colours and `currentColor`, never the theme's variables: a saved one has no style sheet. */
export interface Figure {
  /** In small letters, digits and hyphens. */
  fileName: string
  /** Gives one `svg` of that width in pixels. */
  draw(language: Language, width: number): ReactNode
  caption(language: Language): string
}

/** The numbers behind a figure. */
export interface FigureTable {
  fileName: string
  sheet(language: Language): Omit<Sheet, 'language'>
}

/** From Okabe and Ito's palette, which people with any colour blindness tell apart. */
export const COLOURS = {
  blue: '#0072b2',
  sky: '#56b4e9',
  vermilion: '#d55e00',
  yellow: '#f0e442',
  grey: '#bbbbbb',
}

export const TEXT = { fill: 'currentColor', fontSize: 12 }
