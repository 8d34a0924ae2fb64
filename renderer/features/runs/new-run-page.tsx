import { Alert, Button, Group, Text } from '@mantine/core'
import { useState } from 'react'
import { useLocation } from 'react-router-dom'
import { z } from 'zod'
import type { Assay } from '../../../electron/domain/runs/assay.ts'
import { withControls } from '../../../electron/domain/runs/fill.ts'
import { listSome, wellsBySubject } from '../../../electron/domain/runs/layout.ts'
import { soughtSchema } from '../../../electron/domain/runs/schemas.ts'
import { counted } from '../../ui/format.ts'
import { Loaded, LoadingState } from '../../ui/states.tsx'
import { useCall } from '../../ui/use-call.ts'
import { type PlanDraft, PlanEditor, usePlanDraft } from './plan-editor.tsx'
import { withSubjects } from './use-plate.ts'

const arrivalSchema = soughtSchema.extend({ assay: z.string().optional() })

const BOTH_CONTROLS = { needs_negative_control: true, needs_positive_control: true }

/** An assay is chosen beforehand only where there is no other. */
function blankPlan(assays: readonly Assay[], wanted?: string): PlanDraft {
  const assay = assays.length === 1 ? assays[0] : assays.find(({ uuid }) => uuid === wanted)
  const format = assay?.measure === 'visual' ? 'list' : '96'
  const wells = withControls([], format, assay ?? BOTH_CONTROLS)
  return {
    version: 0,
    details: { assay: assay?.uuid ?? '', name: '', amount: '', notes: '' },
    plate: { format, wells, order: 'row', replicates: 1, subjects: [], waiting: [] },
  }
}

/** What another screen sends joins the plate that was being filled, so a plate can be gathered from several. */
function NewRun() {
  const { assay, ...sought } = arrivalSchema.catch(arrivalSchema.parse({})).parse(useLocation().state)
  const draft = usePlanDraft()
  const [discarded, setDiscarded] = useState(false)
  const assays = useCall('assays.list', undefined, { gcTime: 0 })
  const found = useCall('runs.find', sought, { gcTime: 0 })
  if (!draft.ready) return <LoadingState />
  const earlier = discarded ? null : draft.initial
  return (
    <Loaded query={assays}>
      {(all) => (
        <Loaded query={found}>
          {({ results, refused }) => {
            const blank = blankPlan(all, assay)
            const { details, plate } = earlier ?? blank
            const former = all.find(({ uuid }) => uuid === details.assay && assay && uuid !== assay)
            const notice = (earlier || refused.length > 0) && (
              <Alert role="status" color="yellow" py={4} px="sm">
                <Group gap="xs">
                  <Text size="sm" flex={1}>
                    {earlier &&
                      `Inclui ${counted(wellsBySubject(plate.wells).size, 'tubo')} de uma placa que você começou e não salvou. `}
                    {former && `Ela era do ensaio ${former.name}. `}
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
              details: {
                ...details,
                assay: (assay && blank.details.assay) || details.assay || blank.details.assay,
              },
              plate: withSubjects(plate, results),
            }
            return <PlanEditor key={String(discarded)} assays={all} opening={opening} notice={notice} />
          }}
        </Loaded>
      )}
    </Loaded>
  )
}

export default function NewRunPage() {
  return <NewRun key={useLocation().key} />
}
