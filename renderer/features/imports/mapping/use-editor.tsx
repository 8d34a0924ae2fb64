import { Button, Group, NativeSelect, Select } from '@mantine/core'
import { ENTITIES } from '../../../../electron/domain/catalogue/entities.ts'
import type { FieldType } from '../../../../electron/domain/catalogue/field.ts'
import {
  entitiesOf,
  TARGETS,
  type ColumnUse,
  type FieldUse,
  type SheetMapping,
} from '../../../../electron/domain/imports/mapping.ts'
import { counted } from '../../../../electron/domain/counts.ts'
import { unitsLike } from '../../../../electron/domain/parse/number.ts'
import { useCall } from '../../../ui/use-call.ts'
import { matchingOptions } from '../value-input.tsx'
import { Answers } from './answers.tsx'
import { choiceOf, chosenUse, rowsPart, targetOf, USE_CHOICES, type ReadUse } from './column-choices.ts'
import { SettledInput } from './settled-input.tsx'

/** Fields with few distinct values, where a lab's own words are usual enough to look for them unasked. */
const WORDY_TYPES: readonly FieldType[] = ['enum', 'uf', 'boolean']

const PATHOGEN = 'diagnosis.patogeno_scientific_name'

const DATE_READINGS: Record<string, { label: string } & Pick<FieldUse, 'dateOrder' | 'part'>> = {
  auto: { label: 'Data inteira' },
  dmy: { label: 'Dia/mês/ano', dateOrder: 'dmy' },
  mdy: { label: 'Mês/dia/ano', dateOrder: 'mdy' },
  day: { label: 'Só o dia', part: 'day' },
  month: { label: 'Só o mês', part: 'month' },
  year: { label: 'Só o ano', part: 'year' },
}

interface UseProps<Use = ColumnUse> {
  fileId: string
  sheet: SheetMapping
  use: Use
  /** The column, for the labels of its controls. */
  name: string
  onChange: (use: ColumnUse) => void
  onTranslate: () => void
}

function TranslateButton({ fileId, sheet, use, name, onTranslate }: UseProps<ReadUse>) {
  const type = targetOf(use)?.field.type
  const { data } = useCall(
    'imports.values',
    { fileId, sheet: rowsPart(sheet), use },
    { enabled: type !== undefined && WORDY_TYPES.includes(type), staleTime: Infinity, gcTime: 0 },
  )
  const unknown = data?.filter(({ understood }) => understood === null).length ?? 0
  const words = Object.keys(use.words ?? {}).length
  const label =
    unknown > 0 ? `Traduzir ${unknown}` : words > 0 ? counted(words, 'tradução', 'traduções') : 'Valores'
  return (
    <Button
      size="xs"
      px={8}
      variant={unknown > 0 ? 'light' : 'subtle'}
      color={unknown > 0 ? 'orange' : undefined}
      aria-label={`${label}: ${name}`}
      onClick={onTranslate}
    >
      {label}
    </Button>
  )
}

function FieldOptions({ sheet, use, name, onChange }: UseProps<FieldUse>) {
  const target = TARGETS.get(use.field)
  if (!target) return null
  const { field, entity } = target
  const reading = use.part ?? (use.confirmOrder ? undefined : use.dateOrder) ?? 'auto'
  const tests = sheet.columns.filter((other) => other.as === 'test')
  // Two columns for one pathogen go by their headers too.
  const pathogens = new Set(
    tests
      .flatMap(({ pathogen, header }) =>
        tests.filter((other) => other.pathogen === pathogen).length > 1 ? [pathogen, header] : [pathogen],
      )
      .filter(Boolean),
  )
  if (use.pathogen) pathogens.add(use.pathogen)
  return (
    <>
      {field.unit && (
        <NativeSelect
          size="xs"
          w={112}
          aria-label={`Unidade de ${name}`}
          data={[
            ...unitsLike(field.unit).map((unit) => ({ value: unit, label: `em ${unit}` })),
            { value: 'column', label: 'É a unidade' },
          ]}
          value={use.part === 'unit' ? 'column' : (use.unit ?? field.unit)}
          onChange={({ currentTarget: { value } }) =>
            onChange(
              value === 'column'
                ? { ...use, unit: undefined, part: 'unit' }
                : { ...use, unit: value, part: undefined },
            )
          }
        />
      )}
      {field.type === 'date' && (
        <NativeSelect
          size="xs"
          w={112}
          aria-label={`Formato da data de ${name}`}
          data={Object.entries(DATE_READINGS).map(([value, { label }]) => ({ value, label }))}
          value={reading}
          onChange={({ currentTarget: { value } }) =>
            onChange({
              ...use,
              dateOrder: DATE_READINGS[value]?.dateOrder,
              confirmOrder: undefined,
              part: DATE_READINGS[value]?.part,
            })
          }
        />
      )}
      {entity === 'diagnosis' && pathogens.size > 0 && (
        <NativeSelect
          size="xs"
          w={240}
          aria-label={`Teste a que ${name} se refere`}
          data={[
            { value: '', label: 'Vale para todos os testes da linha' },
            ...Array.from(pathogens, (pathogen) => ({ value: pathogen, label: `Só para ${pathogen}` })),
          ]}
          value={use.pathogen ?? ''}
          onChange={({ currentTarget: { value } }) => onChange({ ...use, pathogen: value || undefined })}
        />
      )}
    </>
  )
}

/** One use of a column: what it fills, and the options that this choice has. */
export function UseEditor(props: UseProps) {
  const { sheet, use, name, onChange } = props
  const keeps = use.as === 'notes' || use.as === 'extra'
  const rowNamesPathogen =
    PATHOGEN in sheet.fixed || sheet.columns.some((other) => choiceOf(other) === PATHOGEN)
  const owners = keeps ? [...new Set([...entitiesOf(sheet), use.entity])] : []
  return (
    <Group gap={4} flex={1}>
      <Select
        size="xs"
        w={use.as === 'test' ? 188 : 236}
        searchable
        selectFirstOptionOnChange
        allowDeselect={false}
        aria-label={`Importar ${name} como`}
        title={use.as === 'field' ? TARGETS.get(use.field)?.field.label : undefined}
        nothingFoundMessage="Nenhum campo com este nome"
        data={USE_CHOICES}
        filter={matchingOptions}
        comboboxProps={{ keepMounted: false, width: 360, position: 'bottom-start' }}
        styles={
          use.as === 'ignore'
            ? { input: { color: 'var(--mantine-color-dimmed)', borderStyle: 'dashed' } }
            : undefined
        }
        value={choiceOf(use)}
        onFocus={(event) => event.currentTarget.select()}
        onChange={(choice) => choice && choice !== choiceOf(use) && onChange(chosenUse(use, choice, sheet))}
      />
      {use.as === 'field' && <FieldOptions {...props} use={use} />}
      {use.as === 'test' && (
        <SettledInput
          w={160}
          field={undefined}
          aria-label={`Patógeno de ${name}`}
          placeholder={rowNamesPathogen ? 'O da linha' : 'Patógeno'}
          error={use.pathogen === '' && !rowNamesPathogen}
          value={use.pathogen}
          onSettle={(pathogen) => onChange({ ...use, pathogen })}
        />
      )}
      {keeps && (
        <NativeSelect
          size="xs"
          w={112}
          aria-label={`Registro que guarda ${name}`}
          data={owners.map((entity) => ({ value: entity, label: ENTITIES[entity].label }))}
          value={use.entity}
          onChange={({ currentTarget: { selectedIndex } }) =>
            onChange({ ...use, entity: owners[selectedIndex] ?? use.entity })
          }
        />
      )}
      {(use.as === 'field' || use.as === 'test') && <TranslateButton {...props} use={use} />}
      {(use.as === 'field' || use.as === 'test') && <Answers use={use} name={name} onChange={onChange} />}
    </Group>
  )
}
