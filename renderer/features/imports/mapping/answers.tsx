import { NativeSelect, Pill } from '@mantine/core'
import type { ColumnUse } from '../../../../electron/domain/imports/mapping.ts'
import { DASH_MEANINGS, USUAL_GRIDS } from '../../../../electron/domain/imports/review.ts'
import type { ReadUse } from './column-choices.ts'

const labelled = (meanings: Record<string, string>, label: (meaning: string) => string) =>
  Object.entries(meanings).map(([value, meaning]) => ({ value, label: label(meaning) }))

const ANSWERS = [
  {
    key: 'dash',
    of: 'Sentido do traço em',
    data: labelled(DASH_MEANINGS, (it) => `"-" é ${it.toLowerCase()}`),
  },
  {
    key: 'decimal',
    of: 'Separador decimal de',
    data: labelled({ ',': 'vírgula', '.': 'ponto' }, (it) => `Decimais com ${it}`),
  },
  {
    key: 'shortRange',
    of: 'Sentido de 2008/09 em',
    data: labelled({ month: 'um mês', range: 'um intervalo de anos' }, (it) => `2008/09 é ${it}`),
  },
  { key: 'grid', of: 'Tamanho das caixas de', data: labelled(USUAL_GRIDS, (it) => `Caixas de ${it}`) },
] as const

interface AnswersProps {
  use: ReadUse
  /** The column, for the labels of its controls. */
  name: string
  onChange: (use: ColumnUse) => void
}

/** What was decided in the review, shown where it can be changed: it goes with the mapping to the next file. */
export function Answers({ use, name, onChange }: AnswersProps) {
  const given: Partial<Record<(typeof ANSWERS)[number]['key'], string>> = use
  return (
    <>
      {ANSWERS.map(({ key, of, data }) => {
        const answer = given[key]
        return (
          answer && (
            <NativeSelect
              key={key}
              size="xs"
              w={236}
              aria-label={`${of} ${name}`}
              data={data.some(({ value }) => value === answer) ? data : [...data, answer]}
              value={answer}
              onChange={({ currentTarget: { value } }) => onChange({ ...use, [key]: value })}
            />
          )
        )
      })}
      {use.toNotes?.map((text) => (
        <Pill
          key={text}
          maw={400}
          withRemoveButton
          removeButtonProps={{
            'aria-label': `Não guardar mais "${text}" nas observações`,
            'aria-hidden': false,
            tabIndex: 0,
          }}
          onRemove={() => onChange({ ...use, toNotes: use.toNotes?.filter((other) => other !== text) })}
        >
          "{text}" vai para as observações
        </Pill>
      ))}
    </>
  )
}
