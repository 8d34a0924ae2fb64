import { Alert, Button, Group, Text } from '@mantine/core'
import { useState } from 'react'
import { useLocation } from 'react-router-dom'
import { z } from 'zod'
import type { Assay } from '../../../electron/domain/runs/assay.ts'
import { withControls } from '../../../electron/domain/runs/fill.ts'
import { formatSchema, listSome, wellsBySubject } from '../../../electron/domain/runs/layout.ts'
import { soughtSchema } from '../../../electron/domain/runs/schemas.ts'
import { counted } from '../../ui/format.ts'
import { Loaded, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { type PlanDraft, PlanEditor, usePlanDraft } from './plan-editor.tsx'
import { withSubjects } from './use-plate.ts'

const arrivalSchema = soughtSchema.extend({
  /** What a repeat takes from its run. */
  assay: z.string().optional(),
  format: formatSchema.optional(),
  replicates: z.number().optional(),
})

type Wanted = Pick<z.infer<typeof arrivalSchema>, 'assay' | 'format' | 'replicates'>

const BOTH_CONTROLS = { needs_negative_control: true, needs_positive_control: true }

/** Unless one is asked for, an assay is chosen beforehand only where there is no other. */
function blankPlan(assays: readonly Assay[], wanted: Wanted): PlanDraft {
  const assay = assays.find(({ uuid }) => (wanted.assay ? uuid === wanted.assay : assays.length === 1))
  const format = wanted.format ?? (assay?.measure === 'visual' ? 'list' : '96')
  const wells = withControls([], format, assay ?? BOTH_CONTROLS)
  return {
    version: 0,
    details: { assay: assay?.uuid ?? '', name: '', amount: '', notes: '' },
    plate: { format, wells, order: 'row', replicates: wanted.replicates ?? 1, subjects: [], waiting: [] },
  }
}

/**
 * What another screen sends joins the plate that was being filled, so a plate can be gathered from several.
 * Tubes sent for another assay go on a plate apart, and leave that one as it is.
 */
function NewRun() {
  const { assay, format, replicates, ...sought } = arrivalSchema
    .catch(arrivalSchema.parse({}))
    .parse(useLocation().state)
  const [usual, apart] = [usePlanDraft(), usePlanDraft(`new.${assay ?? ''}`)]
  const [discarded, setDiscarded] = useState(false)
  const assays = useCall('assays.list', undefined, { gcTime: 0 })
  const found = useCall('runs.find', sought, { gcTime: 0 })
  if (!usual.ready || !apart.ready) return <LoadingState />
  const isApart = assay && (apart.initial ?? (usual.initial && usual.initial.details.assay !== assay))
  const earlier = discarded ? null : (isApart ? apart : usual).initial
  return (
    <Loaded query={assays}>
      {(all) => (
        <Loaded query={found}>
          {({ results, refused }) => {
            const blank = blankPlan(all, { assay, format, replicates })
            const { details, plate } = earlier ?? blank
            const notice = (earlier || refused.length > 0) && (
              <Alert role="status" color="yellow" py={4} px="sm">
                <Group gap="xs">
                  <Text size="sm" flex={1}>
                    {earlier &&
                      `Inclui ${counted(wellsBySubject(plate.wells).size, 'tubo')} de uma placa que você começou e não salvou. `}
                    {refused.length > 0 &&
                      `De fora: ${listSome(
                        refused.map((why) => why.replace(/\.$/, '')),
                        2,
                      )}.`}
                  </Text>
                  {earlier && (
                    <Button size="compact-sm" variant="default" onClick={() => setDiscarded(true)}>
                      Descartar a anterior
                    </Button>
                  )}
                </Group>
              </Alert>
            )
            const opening = {
              version: 0,
              details: { ...details, assay: details.assay || blank.details.assay },
              plate: withSubjects(plate, results),
            }
            return (
              <PlanEditor
                key={String(discarded)}
                assays={all}
                opening={opening}
                notice={notice}
                slot={isApart ? `new.${assay}` : undefined}
              />
            )
          }}
        </Loaded>
      )}
    </Loaded>
  )
}

export default function NewRunPage() {
  return <NewRun key={useLocation().key} />
}
