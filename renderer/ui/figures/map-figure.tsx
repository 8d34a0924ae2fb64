import { type ReactNode, type SVGProps, useId } from 'react'
import { UF_OUTLINES } from '../../../electron/domain/places/outlines.ts'
import type { LonLat, MapFrame } from '../../../electron/domain/places/projection.ts'
import {
  formatNumber,
  type Language,
  roundTicks,
  type Words,
} from '../../../electron/domain/statistics/language.ts'
import { TEXT } from './figure.ts'

export const BRAZIL: LonLat[] = UF_OUTLINES.features.flatMap(({ geometry }) => geometry.coordinates.flat(2))
export const LEGEND_WIDTH = 165

export const MAP_CREDIT: Words = {
  pt: 'Projeção cônica equivalente de Albers; contornos: Natural Earth.',
  en: 'Albers equal-area conic projection; outlines: Natural Earth.',
}

export interface LegendEntry {
  label: string
  /** Drawn around the origin. */
  symbol: ReactNode
  height?: number
}

export function Swatch({ fill }: { fill: string }) {
  return <rect x={-9} y={-6} width={18} height={12} fill={fill} stroke="#777777" strokeWidth={0.6} />
}

const LINE = 19

function ScaleBar({ kmPerPixel, language }: { kmPerPixel: number; language: Language }) {
  const [, km = 0] = roundTicks(5 * 48 * kmPerPixel)
  const length = km / kmPerPixel
  return (
    <>
      <path d={`M0 -5V0H${length}V-5M${length / 2} 0v-3`} fill="none" stroke="currentColor" />
      <text y={15} {...TEXT}>{`${formatNumber(km, language)} km`}</text>
    </>
  )
}

interface MapFigureProps {
  frame: MapFrame
  width: number
  language: Language
  /** The lines of the legend's title. */
  heading: string[]
  legend: LegendEntry[]
  state(uf: string): SVGProps<SVGPathElement>
  children: ReactNode
}

/** The UFs with whatever lies over them, and a legend and a scale at their right. */
export function MapFigure({ frame, width, language, heading, legend, state, children }: MapFigureProps) {
  const clip = useId().replace(/\W/g, '')
  const heights = legend.map((entry) => entry.height ?? LINE)
  const topOf = (at: number) =>
    22 + 15 * heading.length + heights.slice(0, at).reduce((sum, each) => sum + each, 0)
  const height = Math.ceil(Math.max(frame.height, topOf(legend.length) + 60))
  const ring = (points: LonLat[]) =>
    `M${points
      .map((point) =>
        frame
          .place(point)
          .map((at) => at.toFixed(1))
          .join(' '),
      )
      .join('L')}Z`
  return (
    <svg width={width} height={height} viewBox={`0 0 ${width} ${height}`} display="block">
      <clipPath id={clip}>
        <rect width={frame.width} height={frame.height} />
      </clipPath>
      <g clipPath={`url(#${clip})`} stroke="#777777" strokeWidth={0.6} strokeLinejoin="round">
        {UF_OUTLINES.features.map(({ properties: { uf }, geometry }) => (
          <path
            key={uf}
            d={geometry.coordinates.flat().map(ring).join('')}
            fillRule="evenodd"
            {...state(uf)}
          />
        ))}
      </g>
      {children}
      <g transform={`translate(${width - LEGEND_WIDTH + 12} 0)`}>
        {heading.map((line, at) => (
          <text key={line} y={26 + 15 * at} fontWeight="bold" {...TEXT}>
            {line}
          </text>
        ))}
        {legend.map(({ label, symbol, height: own = LINE }, at) => (
          <g key={label} transform={`translate(${own > LINE ? 18 : 9} ${topOf(at) + own / 2})`}>
            {symbol}
            <text x={own > LINE ? 26 : 16} y={4} {...TEXT}>
              {label}
            </text>
          </g>
        ))}
        <g transform={`translate(0 ${height - 30})`}>
          <ScaleBar kmPerPixel={frame.kmPerPixel} language={language} />
        </g>
      </g>
    </svg>
  )
}
