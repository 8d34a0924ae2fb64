import {
  Alert,
  Button,
  Checkbox,
  Group,
  NumberInput,
  SegmentedControl,
  Stack,
  Text,
  TextInput,
} from '@mantine/core'
import { keepPreviousData } from '@tanstack/react-query'
import { useState } from 'react'
import {
  type Grouping,
  GROUPINGS,
  MAX_POOL_SIZE,
  type PlannedPools,
  type Pool,
  poolPlanSchema,
} from '../../../electron/domain/pools/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { counted } from '../../ui/format.ts'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction, useCall } from '../../ui/use-call.ts'
import { POOL_READS } from './parts.tsx'

function Preview({ pools, left_out }: PlannedPools) {
  return (
    <Stack gap={6} role="region" aria-label="Como ficam os pools">
      {left_out.length > 0 && (
        <Alert
          color="orange"
          p="xs"
          title={counted(left_out.length, 'tubo fica de fora', 'tubos ficam de fora')}
        >
          {left_out.map(({ id, code, reason }) => (
            <Text key={id} size="xs">
              {code}: {reason}
            </Text>
          ))}
        </Alert>
      )}
      {pools.map(({ group, animals, tubes }, index) => (
        <details key={index}>
          <Text component="summary" size="sm">
            <b>{index + 1}.</b> {counted(tubes.length, 'tubo')} de {counted(animals, 'animal', 'animais')}
            {group && ` · ${group}`}
          </Text>
          {tubes.map(({ id, code }) => (
            <Text key={id} size="xs" c="dimmed" pl="md">
              {code}
            </Text>
          ))}
        </details>
      ))}
    </Stack>
  )
}

interface Props {
  /** Aliquot ids, in the order of the rack. */
  tubes: number[]
  onMade(pools: Pool[], tubes: number[]): void
}

/** What is made is exactly what the preview shows. */
export function PoolForm({ tubes, onMade }: Props) {
  const [mode, setMode] = useState<'one' | 'size'>('size')
  const [size, setSize] = useState<number | string>(5)
  const [by, setBy] = useState<string[]>(['species', 'material'] satisfies Grouping[])
  const [amount, setAmount] = useState('')
  const [notes, setNotes] = useState('')
  const asked = poolPlanSchema.safeParse(
    mode === 'one' ? { tubes, size: Math.max(2, tubes.length), by: [] } : { tubes, size, by },
  )
  const ready = asked.success && tubes.length > 0
  const plan = useCall('pools.plan', asked.data ?? { tubes: [], size: 2, by: [] }, {
    enabled: ready,
    placeholderData: keepPreviousData,
    gcTime: 0,
  })
  const create = useAction('pools.create', {
    invalidates: POOL_READS,
    onSuccess: (made, { pools }) => onMade(made, pools.flat()),
  })
  const planned = ready && !plan.isError ? plan.data : undefined
  const pools = planned?.pools.map((pool) => pool.tubes.map(({ id }) => id)) ?? []
  const errors = create.error ? fieldErrors(create.error) : {}

  return (
    <Stack gap="xs">
      <SegmentedControl<typeof mode>
        aria-label="Como montar"
        value={mode}
        onChange={setMode}
        data={[
          { value: 'size', label: 'Dividir por tamanho' },
          { value: 'one', label: 'Todos em um só pool' },
        ]}
      />
      {mode === 'size' && (
        <Group align="flex-start" gap="md">
          <NumberInput
            label="Tubos por pool"
            w={120}
            min={2}
            max={MAX_POOL_SIZE}
            allowDecimal={false}
            hideControls
            value={size}
            onChange={setSize}
          />
          <Checkbox.Group label="Sem misturar" value={by} onChange={setBy}>
            <Group gap="sm" mt={6}>
              {Object.entries(GROUPINGS).map(([value, label]) => (
                <Checkbox key={value} value={value} label={label} />
              ))}
            </Group>
          </Checkbox.Group>
        </Group>
      )}
      <Group grow align="flex-start" gap="xs">
        <TextInput
          label="Retirar de cada tubo"
          placeholder="Nada, ou 50 μL"
          maxLength={50}
          value={amount}
          error={errors.amount}
          onChange={(event) => setAmount(event.currentTarget.value)}
        />
        <TextInput
          label="Observações"
          maxLength={4000}
          value={notes}
          error={errors.notes}
          onChange={(event) => setNotes(event.currentTarget.value)}
        />
      </Group>
      {asked.error && (
        <Alert color="red" p="xs">
          {asked.error.issues[0]?.message}
        </Alert>
      )}
      <ErrorAlert error={(ready && plan.error) || (errors.amount || errors.notes ? null : create.error)} />
      <Button
        disabled={pools.length === 0 || plan.isPlaceholderData}
        loading={create.isPending}
        onClick={() => create.mutate({ pools, amount, notes })}
      >
        {pools.length > 0 ? `Criar ${counted(pools.length, 'pool')}` : 'Criar pools'}
      </Button>
      {planned && <Preview {...planned} />}
    </Stack>
  )
}
