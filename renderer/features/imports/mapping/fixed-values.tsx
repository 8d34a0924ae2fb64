import { ActionIcon, Checkbox, Group, Select } from '@mantine/core'
import { IconX } from '@tabler/icons-react'
import { useState } from 'react'
import { isExportOnly, ENTITIES } from '../../../../electron/domain/catalogue/entities.ts'
import { REMARKS } from '../../../../electron/domain/catalogue/field.ts'
import { TARGETS, type SheetMapping, type Target } from '../../../../electron/domain/imports/mapping.ts'
import { isHostId, missingTargets, OWN_HOST_ID } from '../../../../electron/domain/imports/missing.ts'
import { matchingOptions } from '../value-input.tsx'
import { FIELD_CHOICES, targetLabel } from './column-choices.ts'
import { SettledInput } from './settled-input.tsx'
import type { SheetProps } from './sheet-editor.tsx'

/** The column itself gives these, or they name a single record. */
const NOT_FOR_A_TEST = new Set([
  'patogeno_scientific_name',
  'sample_attribute',
  'diagnostico_id',
  'uuid',
  'export_stamp',
  ...Object.keys(REMARKS),
  ...Object.keys(ENTITIES.diagnosis.references),
])
const FIXABLE = [...TARGETS.values()].filter(({ id, entity }) => !isHostId(id) && !isExportOnly(entity))
const FIXABLE_CHOICES = FIELD_CHOICES.map(({ group, items }) => ({
  group,
  items: items.filter(({ value }) => !isHostId(value)),
}))
const TEST_TARGETS = [...TARGETS.values()].filter(
  ({ entity, name }) => entity === 'diagnosis' && !NOT_FOR_A_TEST.has(name),
)

/** A place for a fixed value: of the whole sheet, or of one pathogen's column. */
interface Slot {
  key: string
  label: string
  target: Target
  value: string
  set: (value: string) => SheetMapping
}

function withValue(fixed: Record<string, string>, id: string, value: string): Record<string, string> {
  return value
    ? { ...fixed, [id]: value }
    : Object.fromEntries(Object.entries(fixed).filter(([other]) => other !== id))
}

function sheetSlots(sheet: SheetMapping): Slot[] {
  return FIXABLE.map((target) => ({
    key: target.id,
    label: targetLabel(target),
    target,
    value: sheet.fixed[target.id] ?? '',
    set: (value) => ({ ...sheet, fixed: withValue(sheet.fixed, target.id, value) }),
  }))
}

function testSlots(sheet: SheetMapping): Slot[] {
  return sheet.columns.flatMap((use, index) => {
    if (use.as !== 'test') return []
    const { fixed = {} } = use
    return TEST_TARGETS.map((target) => ({
      key: `${use.column}:${target.id}`,
      label: `Só na coluna ${use.header}: ${target.field.label}`,
      target,
      value: fixed[target.id] ?? '',
      set: (value: string) => ({
        ...sheet,
        columns: sheet.columns.with(index, { ...use, fixed: withValue(fixed, target.id, value) }),
      }),
    }))
  })
}

export function FixedValues({ sheet, onChange }: SheetProps) {
  // A field keeps its place once it is shown, so that filling it in does not move the focus.
  const [added, setAdded] = useState<string[]>([])
  const ofTests = testSlots(sheet)
  const slots = new Map([...sheetSlots(sheet), ...ofTests].map((slot) => [slot.key, slot]))
  const needed = missingTargets({ ...sheet, fixed: {} }).map(({ id }) => id)
  const missing = missingTargets(sheet).map(({ id }) => id)
  const filled = [...slots.values()].filter(({ value }) => value !== '').map(({ key }) => key)
  const shown = [...new Set([...needed, ...added, ...filled, ...missing])]
  const testChoices = {
    group: 'Para um só teste',
    items: ofTests.map(({ key, label }) => ({ value: key, label })),
  }

  return (
    <>
      {(sheet.numberRows || missing.includes(OWN_HOST_ID)) && (
        <Checkbox
          size="xs"
          label="Numerar as linhas: cada uma é um animal"
          description="Nenhuma coluna traz o ID do hospedeiro. Ele será o nome do arquivo com o número da linha."
          checked={sheet.numberRows ?? false}
          onChange={({ currentTarget: { checked } }) =>
            onChange({ ...sheet, numberRows: checked || undefined })
          }
        />
      )}
      {shown
        .flatMap((key) => slots.get(key) ?? [])
        .map(({ key, label, target: { field }, value, set }) => (
          <Group key={key} gap={4} wrap="nowrap" align="flex-end">
            <SettledInput
              flex={1}
              field={field}
              label={label}
              required={needed.includes(key) || missing.includes(key)}
              {...(missing.includes(key) && {
                placeholder:
                  field.type === 'id' ? 'Indique a coluna ao lado' : 'Digite, ou indique a coluna ao lado',
              })}
              value={value}
              onSettle={(typed) => {
                if (!needed.includes(key)) setAdded(shown.filter((other) => !needed.includes(other)))
                onChange(set(typed))
              }}
            />
            {!needed.includes(key) && !missing.includes(key) && (
              <ActionIcon
                variant="default"
                size={30}
                aria-label={`Remover o valor fixo de ${field.label}`}
                onClick={() => {
                  setAdded(added.filter((other) => other !== key))
                  onChange(set(''))
                }}
              >
                <IconX size={15} />
              </ActionIcon>
            )}
          </Group>
        ))}
      <Select
        key={added.length}
        size="xs"
        searchable
        selectFirstOptionOnChange
        aria-label="Acrescentar um valor fixo"
        placeholder="Acrescentar um valor fixo"
        nothingFoundMessage="Nenhum campo com este nome"
        data={ofTests.length > 0 ? [...FIXABLE_CHOICES, testChoices] : FIXABLE_CHOICES}
        filter={matchingOptions}
        comboboxProps={{ keepMounted: false }}
        value={null}
        onChange={(key) => key && setAdded([...added, key])}
      />
    </>
  )
}
