import { useId } from 'react'
import { frameOf } from '../../../electron/domain/places/projection.ts'
import type { Uf } from '../../../electron/domain/places/states.ts'
import { marksOf } from '../../../electron/domain/statistics/captions.ts'
import type { Language } from '../../../electron/domain/statistics/language.ts'
import { effortClasses, proportionClasses } from '../../../electron/domain/statistics/map-classes.ts'
import type { PrevalenceRow, PrevalenceUnit } from '../../../electron/domain/statistics/prevalence.ts'
import { COLOURS } from '../../ui/figures/figure.ts'
import { BRAZIL, LEGEND_WIDTH, MapFigure, Swatch } from '../../ui/figures/map-figure.tsx'

/** ColorBrewer's YlOrBr and YlGnBu, which darken evenly, for colour blindness and for print in grey. */
const RAMPS = {
  proportion: ['#ffffd4', '#fee391', '#fec44f', '#fe9929', '#d95f0e', '#993404'],
  effort: ['#ffffcc', '#c7e9b4', '#7fcdbb', '#41b6c4', '#2c7fb8', '#253494'],
}
const FIRST_DARK = 4

export type MapMeasure = keyof typeof RAMPS

/** Where each UF's letters go. Those that are too small have them at sea, to the right of that point. */
const LABELS: Record<Uf, [latitude: number, longitude: number, atSea?: true]> = {
  AC: [-9.3, -70.6],
  AL: [-9.8, -35.6, true],
  AM: [-4.3, -64.5],
  AP: [1.5, -52],
  BA: [-12.3, -41.7],
  CE: [-5, -39.5],
  DF: [-15.1, -47.7],
  ES: [-19.8, -39.9, true],
  GO: [-17, -50.3],
  MA: [-5, -45.2],
  MG: [-18.5, -44.5],
  MS: [-20.4, -54.8],
  MT: [-13, -55.8],
  PA: [-4.6, -52.8],
  PB: [-6.9, -34.8, true],
  PE: [-8.3, -34.9, true],
  PI: [-7.7, -42.8],
  PR: [-24.6, -51.7],
  RJ: [-23.4, -42.6, true],
  RN: [-5.4, -35.3, true],
  RO: [-11, -62.8],
  RR: [2.2, -61.3],
  RS: [-29.6, -53.3],
  SC: [-27.6, -48.5, true],
  SE: [-11.3, -36.9, true],
  SP: [-22.2, -48.7],
  TO: [-10.4, -48.3],
}

const HEADINGS: Record<PrevalenceUnit | 'proportion', Record<Language, string>> = {
  proportion: { pt: 'Positivos (%)', en: 'Positive (%)' },
  animal: { pt: 'Animais testados', en: 'Animals tested' },
  test: { pt: 'Testes com resultado', en: 'Tests with a result' },
}

interface StateMapProps {
  rows: PrevalenceRow[]
  measure: MapMeasure
  unit: PrevalenceUnit
  language: Language
  width: number
}

/** A UF with nothing tested is hatched, and so never looks like one with no positive. */
export function StateMap({ rows, measure, unit, language, width }: StateMapProps) {
  const hatch = useId().replace(/\W/g, '')
  const tested = new Map(rows.filter((row) => row.tested > 0).map((row) => [row.uf, row]))
  const valueOf = (row: PrevalenceRow) => (measure === 'effort' ? row.tested : row.estimate)
  const values = [...tested.values()].flatMap((row) => valueOf(row) ?? [])
  const classes = (measure === 'effort' ? effortClasses : proportionClasses)(values, language)
  const shadeOf = (at: number) => Math.round((5 * at) / Math.max(1, classes.length - 1))

  function colourOf(uf: string): { fill: string; ink: string } {
    const row = tested.get(uf)
    if (!row) return { fill: `url(#${hatch})`, ink: 'currentColor' }
    const value = valueOf(row)
    if (value === null) return { fill: COLOURS.grey, ink: 'black' }
    const shade = shadeOf(classes.findIndex(({ upTo }) => value <= upTo))
    return { fill: RAMPS[measure][shade] ?? '', ink: shade >= FIRST_DARK ? 'white' : 'black' }
  }

  const frame = frameOf(BRAZIL, Math.min(width - LEGEND_WIDTH - 20, 460), 8)
  const legend = [
    ...classes.map(({ label }, at) => ({ label, fill: RAMPS[measure][shadeOf(at)] ?? '' })),
    ...(values.length < tested.size
      ? [{ label: language === 'pt' ? 'Não estimável' : 'Not estimable', fill: COLOURS.grey }]
      : []),
    { label: language === 'pt' ? 'Não testado' : 'Not tested', fill: `url(#${hatch})` },
  ].map(({ label, fill }) => ({ label, symbol: <Swatch fill={fill} /> }))

  return (
    <MapFigure
      {...{ frame, width, language, legend }}
      heading={[HEADINGS[measure === 'effort' ? unit : measure][language]]}
      state={(uf) => ({ fill: colourOf(uf).fill })}
    >
      <pattern id={hatch} width={5} height={5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
        <path d="M2.5 0V5" stroke="#999999" strokeWidth={0.6} />
      </pattern>
      {Object.entries(LABELS).map(([uf, [latitude, longitude, atSea]]) => {
        const row = tested.get(uf)
        const [x, y] = frame.place([longitude, latitude])
        // The capital's letters lie over Goiás.
        const ink = atSea ? 'currentColor' : colourOf(uf === 'DF' ? 'GO' : uf).ink
        return (
          row && (
            <text
              key={uf}
              x={atSea ? x + 5 : x}
              y={y + (uf === 'DF' ? 0 : 3.5)}
              fontSize={10}
              fill={ink}
              textAnchor={atSea ? 'start' : 'middle'}
            >
              {uf + (measure === 'proportion' ? marksOf(row) : '')}
            </text>
          )
        )
      })}
    </MapFigure>
  )
}
