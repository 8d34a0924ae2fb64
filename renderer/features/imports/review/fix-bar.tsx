import { Button, Checkbox, Group, Paper, Radio, Stack, Text } from '@mantine/core'
import { useState, type SubmitEvent } from 'react'
import { cellPlace } from '../../../../electron/domain/imports/cell-place.ts'
import { TARGETS } from '../../../../electron/domain/imports/mapping.ts'
import { isHostId } from '../../../../electron/domain/imports/missing.ts'
import type { Fix, Problem, ProblemGroup } from '../../../../electron/domain/imports/review.ts'
import { canBeRule } from '../../../../electron/domain/imports/rules.ts'
import { formatCount } from '../../../../electron/domain/counts.ts'
import { call } from '../../../ui/call.ts'
import { notifyError } from '../../../ui/notify.tsx'
import { ValueInput } from '../value-input.tsx'
import { useReviewCall } from './use-review-call.ts'

export const FIX_INPUT_ID = 'import-fix-value'

interface FixBarProps {
  source: { fileId: string; group: number }
  revision: number
  group: ProblemGroup
  problem: Problem | undefined
  /** The cursor's column, which may be another cell of the row. */
  column: number | null
  header: string | undefined
  /** What is shown belongs to a check that is being replaced. */
  stale: boolean
  onFix: (fix: Fix) => void
  onFixedValue: (field: string, value: string) => void
}

export function FixBar({
  source,
  revision,
  group,
  problem,
  column,
  header,
  stale,
  onFix,
  onFixedValue,
}: FixBarProps) {
  const atFault = column === group.column
  const found = (column === null ? '' : problem?.cells[column]) ?? ''
  const [value, setValue] = useState(found)
  const [scope, setScope] = useState('cell')
  const [remember, setRemember] = useState(true)
  const target = atFault ? TARGETS.get(group.field ?? '') : undefined
  const offersMany = atFault && column !== null && group.count > 1
  const alike = useReviewCall(
    ['imports.groupRows', revision, source, found],
    () => call('imports.groupRows', { ...source, found }),
    offersMany && !stale && problem !== undefined,
  )
  const alikeCount = alike.data?.length ?? 0
  // A repair that spares some cells with the same text is no rule.
  const coversText = group.count === 1 || alikeCount === 1 || scope === 'alike'
  const isRule = (text: string) => coversText && target !== undefined && canBeRule(target.field, found, text)
  const offersRule = column !== null && isRule(value === found ? '' : value)
  const takesValue = column !== null || (target !== undefined && !isHostId(target.id))

  async function apply(text: string, keepInNotes = false): Promise<void> {
    if (!problem || stale) return
    if (column === null) return target && onFixedValue(target.id, text)
    const rows =
      scope === 'cell'
        ? [problem.row]
        : await call('imports.groupRows', { ...source, found: scope === 'alike' ? found : undefined })
    onFix({
      sheet: group.sheet,
      column,
      field: target?.id ?? null,
      where: { rows },
      value: text,
      keepInNotes,
      ...(remember && isRule(text) && { ruleFor: found }),
    })
  }
  const submit = (text: string, keepInNotes?: boolean) => void apply(text, keepInNotes).catch(notifyError)

  function onSubmit(event: SubmitEvent): void {
    event.preventDefault()
    if (value !== found) submit(value)
  }

  const label =
    column === null
      ? `${target?.field.label} para todas as linhas`
      : `Novo valor de ${cellPlace(group.sheet, column, problem?.row ?? 0)}${header ? ` (${header})` : ''}`

  return (
    <Paper
      component="form"
      aria-label="Correção"
      aria-busy={stale || !problem}
      withBorder
      radius="sm"
      p="xs"
      mih={108}
      flex="none"
      onSubmit={onSubmit}
    >
      <Stack gap={6}>
        <Text size="sm" lineClamp={3} title={problem?.message}>
          <b>{problem?.place}</b> {problem?.message ?? group.example}
        </Text>
        {problem && column === null && !target && group.code !== 'header_changed' && (
          <Text size="sm" c="dimmed">
            {group.severity === 'skipped'
              ? 'Esta linha entra assim que a linha de que ela depende for resolvida.'
              : 'Escolha uma célula da linha, abaixo, para corrigi-la.'}
          </Text>
        )}
        {problem && takesValue && (
          <Group gap={6} align="flex-end">
            <ValueInput
              id={FIX_INPUT_ID}
              w={290}
              field={target?.field}
              label={label}
              value={value}
              onChange={setValue}
              onFocus={(event) => event.currentTarget.select()}
            />
            <Button type="submit" size="xs" disabled={stale || value === found}>
              {column === null ? 'Aplicar' : 'Corrigir'}
            </Button>
            {atFault &&
              column !== null &&
              problem.suggestions.slice(0, 3).map((suggestion) => (
                <Button
                  key={suggestion}
                  size="xs"
                  variant="light"
                  disabled={stale}
                  onClick={() => submit(suggestion)}
                >
                  Usar {suggestion}
                </Button>
              ))}
            {atFault && group.optional && found !== '' && (
              <Button size="xs" variant="default" disabled={stale} onClick={() => submit('', true)}>
                Deixar em branco e guardar o texto nas observações
              </Button>
            )}
          </Group>
        )}
        {problem && offersMany && (
          <Radio.Group aria-label="Onde aplicar" value={scope} onChange={setScope}>
            <Group gap="md">
              <Radio size="xs" value="cell" label="Só nesta célula" />
              {alikeCount > 1 && (
                <Radio
                  size="xs"
                  value="alike"
                  label={`Nas ${formatCount(alikeCount)} ${found ? `iguais a "${found.slice(0, 30)}"` : 'em branco'}`}
                />
              )}
              {alike.data && alikeCount < group.count && (
                <Radio
                  size="xs"
                  value="group"
                  label={`Em todas as ${formatCount(group.count)} com este problema`}
                />
              )}
            </Group>
          </Radio.Group>
        )}
        {problem && offersRule && (
          <Checkbox
            size="xs"
            label={`Corrigir "${found.slice(0, 30)}" do mesmo modo nas próximas planilhas`}
            checked={remember}
            onChange={(event) => setRemember(event.currentTarget.checked)}
          />
        )}
      </Stack>
    </Paper>
  )
}
