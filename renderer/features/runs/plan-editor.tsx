import { Alert, Anchor, Button, Group, NativeSelect, Paper, Text, TextInput } from '@mantine/core'
import { useHotkeys } from '@mantine/hooks'
import { type ReactNode, useEffect, useState } from 'react'
import { Link, useLocation, useNavigate } from 'react-router-dom'
import { z } from 'zod'
import type { Assay } from '../../../electron/domain/runs/assay.ts'
import { inFormat } from '../../../electron/domain/runs/fill.ts'
import {
  CONTROL_CODES,
  CONTROL_LABELS,
  FORMAT_LABELS,
  formatSchema,
  holdsSubject,
  usualReplicates,
  type Well,
  wellsBySubject,
} from '../../../electron/domain/runs/layout.ts'
import type { Run } from '../../../electron/domain/runs/schemas.ts'
import { fieldErrors } from '../../ui/field-errors.ts'
import { counted } from '../../ui/format.ts'
import { notifyError, notifySuccess } from '../../ui/notify.tsx'
import { Page } from '../../ui/page.tsx'
import { runLink } from '../../ui/run-links.tsx'
import { ErrorAlert } from '../../ui/states.tsx'
import { useAction, useInvalidate } from '../../ui/use-call.ts'
import { useDraft } from '../../ui/use-draft.ts'
import { useUnsaved } from '../../ui/use-unsaved.ts'
import { optionsOf } from '../../ui/options-of.ts'
import { FileButtons, FileZone, useInstrumentFile } from './instrument-file.tsx'
import { NEW_ASSAY, RUN_READS } from './parts.tsx'
import { PlanPanel } from './plan-panel.tsx'
import { PlateGrid, type WellLook } from './plate-grid.tsx'
import { RunMenu } from './run-menu.tsx'
import classes from './runs.module.css'
import { type Plate, plateSchema, usePlate } from './use-plate.ts'

const planDraftSchema = z
  .object({
    /** Of the saved run that it started from. */
    version: z.number(),
    details: z.object({ assay: z.string(), name: z.string(), amount: z.string(), notes: z.string() }),
    plate: plateSchema,
  })
  .nullable()

export type PlanDraft = NonNullable<z.infer<typeof planDraftSchema>>

export function usePlanDraft(uuid = 'new') {
  return useDraft(`runs.plan.${uuid}`, planDraftSchema)
}

export function asDraft({ version, assay, name, amount, notes, format, wells, subjects }: Run): PlanDraft {
  const replicates = usualReplicates(wells)
  const [first, second] = wells.filter(holdsSubject).map(({ well }) => well.slice(1))
  const order = second && first === second ? 'column' : 'row'
  return {
    version,
    details: { assay, name, amount: amount ?? '', notes: notes ?? '' },
    plate: { format, wells, subjects, order, replicates, waiting: [] },
  }
}

function lookIn({ wells, subjects, format }: Plate): (well: Well) => WellLook {
  const numbers = new Map([...wellsBySubject(wells).keys()].map((uuid, index) => [uuid, index + 1]))
  const byUuid = new Map(subjects.map((each) => [each.uuid, each]))
  const twoLines = (first: ReactNode, second: ReactNode, alone: ReactNode) =>
    format === '384' ? (
      <b>{alone}</b>
    ) : (
      <>
        <b>{first}</b>
        <small>{second}</small>
      </>
    )
  return (well) => {
    if (!holdsSubject(well)) {
      const code = CONTROL_CODES[well.kind]
      const color = { positive: 'grape', negative: 'blue', other: 'gray' }[well.kind]
      return {
        text: CONTROL_LABELS[well.kind],
        content: twoLines(code, well.target, code),
        color,
        strong: true,
      }
    }
    const { code = '', label = '', origin, problem } = byUuid.get(well.uuid) ?? {}
    const number = numbers.get(well.uuid) ?? 0
    const color = problem ? 'red' : well.kind === 'pool' ? 'orange' : 'forest'
    // Neighbours alternate, so that replicates read as one block.
    return {
      text: `${label} (${code})`,
      content: twoLines(label, origin, number),
      color,
      strong: number % 2 === 0,
    }
  }
}

interface PlanEditorProps {
  /** The saved run, unless it is a new one. */
  run?: Run
  assays: Assay[]
  opening: PlanDraft
  notice?: ReactNode
  /** Where a new plate is kept until it is saved. */
  slot?: string
}

export function PlanEditor({ run, assays, opening, notice, slot }: PlanEditorProps) {
  const navigate = useNavigate()
  const invalidate = useInvalidate()
  const { pathname } = useLocation()
  const editing = usePlate(opening.plate)
  const { plate } = editing
  const [details, setDetails] = useState(opening.details)
  const [scanning, setScanning] = useState(0)
  const [saved, setSaved] = useState(run)
  const rules =
    assays.find(({ uuid }) => uuid === details.assay) ??
    (details.assay === run?.assay ? run.rules : undefined)
  const tubes = wellsBySubject(plate.wells).size
  const contentOf = (each: Omit<PlanDraft, 'version'>) =>
    JSON.stringify([each.details, each.plate.format, each.plate.wells])
  const dirty = saved ? contentOf(asDraft(saved)) !== contentOf({ details, plate }) : tubes > 0
  const version = saved?.version ?? 0

  const draft = usePlanDraft(saved?.uuid ?? slot)
  const { save: keep } = draft
  useUnsaved(dirty)
  useEffect(() => keep(dirty ? { version, details, plate } : null), [keep, dirty, version, details, plate])
  useHotkeys([['mod+Z', editing.undo]])

  const create = useAction('runs.create', { invalidates: ['runs.list'] })
  const update = useAction('runs.update', { invalidates: ['runs.list'] })
  const saving = saved ? update : create
  const errors = fieldErrors(saving.error)

  /** The run as it is now stored, or null where that failed. */
  async function save(): Promise<Run | null> {
    if (saved && !dirty) return saved
    const plan = { ...details, format: plate.format, wells: plate.wells }
    const stored = await (
      saved ? update.mutateAsync({ ...plan, uuid: saved.uuid, version }) : create.mutateAsync(plan)
    ).catch(() => null)
    if (!stored) return null
    setSaved(stored)
    setDetails(asDraft(stored).details)
    draft.discard()
    return stored
  }

  async function open(uuid: string, search = ''): Promise<void> {
    await invalidate(...RUN_READS)
    await navigate(runLink({ uuid }) + search, { replace: true })
  }

  async function saveAndOpen(search = ''): Promise<Run | null> {
    const stored = await save()
    if (stored) await open(stored.uuid, search)
    return stored
  }

  const file = useInstrumentFile({
    async destination() {
      if (tubes === 0 && !saved) return { ...details, assay: details.assay || undefined }
      const stored = await save()
      return stored && { run: stored.uuid }
    },
    onLoaded: open,
  })

  function chooseFormat(value: string): void {
    const format = formatSchema.parse(value)
    const wells = inFormat(plate.wells, format, plate.order)
    if (!wells)
      return notifyError(`Os ${plate.wells.length} poços em uso não cabem em: ${FORMAT_LABELS[format]}.`)
    editing.layAfresh({ ...plate, format, wells }, plate.waiting)
  }

  const field = (name: keyof typeof details) => ({
    size: 'xs',
    value: details[name],
    error: errors[name] ?? file.errors[name],
    onChange: ({ currentTarget: { value } }: { currentTarget: { value: string } }) =>
      setDetails({ ...details, [name]: value }),
  })
  const choices = assays.map(({ uuid, name }) => ({ value: uuid, label: name }))
  if (!assays.some(({ uuid }) => uuid === details.assay))
    choices.unshift({ value: details.assay, label: rules?.name ?? 'Escolha o ensaio' })
  const busy = scanning > 0 || saving.isPending
  const byCt = rules?.measure !== 'visual'
  return (
    <FileZone file={byCt && !busy ? file : null}>
      <Page
        title={saved?.name ?? 'Nova corrida'}
        description={`${counted(tubes, 'tubo')} · ${saved && !dirty ? `planejada por ${saved.created_by}` : 'ainda não salva'}`}
        actions={
          <>
            <RunMenu run={saved} format={plate.format} rules={rules} prepare={saveAndOpen} />
            {byCt ? (
              <FileButtons file={file} disabled={busy} variant={dirty ? 'default' : 'filled'} />
            ) : (
              <Button
                variant={dirty ? 'default' : 'filled'}
                disabled={busy || tubes === 0}
                onClick={() => void saveAndOpen('?anotar')}
              >
                Anotar resultados
              </Button>
            )}
            <Button
              variant={dirty ? 'filled' : 'default'}
              disabled={scanning > 0 || (saved && !dirty)}
              loading={saving.isPending}
              onClick={async () => {
                if (await saveAndOpen()) notifySuccess('Corrida salva. Quem é do seu grupo pode continuá-la.')
              }}
            >
              Salvar
            </Button>
          </>
        }
      >
        {saved === run && notice}
        {assays.length === 0 && !rules && (
          <Alert role="status" color="yellow" py={6} px="sm">
            Uma corrida é lida pelas regras de um ensaio, e o seu grupo ainda não tem nenhum.{' '}
            <Anchor component={Link} inherit to={NEW_ASSAY} state={{ back: pathname }}>
              Cadastrar um ensaio
            </Anchor>
          </Alert>
        )}
        <ErrorAlert error={Object.keys(errors).some((name) => name in details) ? null : saving.error} />
        {saving.error?.code === 'stale_version' && (
          <Button variant="default" w="fit-content" onClick={() => void invalidate(...RUN_READS)}>
            Ver como ela está agora
          </Button>
        )}
        {file.feedback}
        <div className={classes.bench}>
          <Paper withBorder p="sm">
            <Group gap="xs" align="flex-start" mb="xs" wrap="nowrap">
              <NativeSelect label="Ensaio" flex={3} data={choices} {...field('assay')} />
              <NativeSelect
                size="xs"
                label="Formato"
                w={120}
                data={optionsOf(FORMAT_LABELS)}
                value={plate.format}
                onChange={(event) => chooseFormat(event.currentTarget.value)}
              />
              <TextInput
                label="Nome"
                flex={3}
                placeholder="A data e o ensaio"
                maxLength={100}
                {...field('name')}
              />
              <TextInput
                label="Retirar por poço"
                w={110}
                placeholder="Nada, ou 5 μL"
                maxLength={50}
                {...field('amount')}
              />
              <TextInput label="Observações" flex={3} maxLength={4000} {...field('notes')} />
            </Group>
            <PlateGrid
              format={plate.format}
              wells={plate.wells}
              lookOf={lookIn(plate)}
              selected={editing.selected}
              onSelect={editing.select}
              next={editing.next}
              onClear={() => editing.setChosen(null)}
            />
            {tubes === 0 && byCt && (
              <Text size="xs" c="dimmed" mt="xs">
                Já correu a placa? Solte aqui o arquivo do equipamento: se os nomes das amostras forem os
                códigos dos tubos, ele a monta.
              </Text>
            )}
          </Paper>
          <PlanPanel
            editing={editing}
            rules={rules}
            onBusy={(change) => setScanning((count) => count + change)}
          />
        </div>
      </Page>
    </FileZone>
  )
}
