import { useRef, useState } from 'react'
import { z } from 'zod'
import { counted } from '../../../electron/domain/counts.ts'
import { type Filling, freeWells, layOut } from '../../../electron/domain/runs/fill.ts'
import {
  type ControlKind,
  formatSchema,
  holdsSubject,
  listSome,
  wellsBySubject,
  wellSchema,
} from '../../../electron/domain/runs/layout.ts'
import { type Subject, subjectSchema } from '../../../electron/domain/runs/schemas.ts'

export const plateSchema = z.object({
  format: formatSchema,
  order: z.enum(['row', 'column']),
  replicates: z.number(),
  wells: z.array(wellSchema),
  /** All that the wells have held. */
  subjects: z.array(subjectSchema),
  /** The UUIDs of those for which there was no room. */
  waiting: z.array(z.string()),
})

export type Plate = z.infer<typeof plateSchema>

function fillingOf({ format, order, replicates }: Plate, start = ''): Filling {
  return { format, order, replicates, start }
}

/** The plate with those of `found` that it does not hold yet, from `start` on. */
export function withSubjects(plate: Plate, found: readonly Subject[], start?: string): Plate {
  const held = wellsBySubject(plate.wells)
  const fresh = [...new Map(found.map((each) => [each.uuid, each])).values()].filter(
    ({ uuid }) => !held.has(uuid),
  )
  const { wells, left } = layOut(plate.wells, fresh, fillingOf(plate, start))
  const isOther = (uuid: string): boolean => !fresh.some((each) => each.uuid === uuid)
  return {
    ...plate,
    wells,
    subjects: [...plate.subjects.filter(({ uuid }) => isOther(uuid)), ...fresh],
    waiting: [...plate.waiting.filter(isOther), ...left.map(({ uuid }) => uuid)],
  }
}

/** A plate as it is being filled, with its undo. Scans come faster than renders, so each change starts from the one before. */
export function usePlate(opening: Plate) {
  const [steps, setSteps] = useState([opening])
  const [selected, setSelected] = useState<string[]>([])
  const [start, setStart] = useState('')
  const latest = useRef({ plate: opening, start: '' })
  const plate = steps.at(-1) ?? opening

  function change(next: Plate): void {
    latest.current.plate = next
    setSteps((all) => [...all.slice(-200), next])
  }

  function startAt(well: string): void {
    latest.current.start = well
    setStart(well)
  }

  function add(found: readonly Subject[]): string[] {
    const before = latest.current.plate
    const after = withSubjects(before, found, latest.current.start)
    const added = after.wells.slice(before.wells.length).map(({ well }) => well)
    change(after)
    setSelected(found.length === 1 ? added : [])
    return added
  }

  /** Takes another plate, and lays these subjects on it from its first free well. */
  function layAfresh(next: Plate, uuids: readonly string[]): void {
    change(
      withSubjects(
        next,
        uuids.flatMap((uuid) => next.subjects.find((each) => each.uuid === uuid) ?? []),
      ),
    )
    setSelected([])
    startAt('')
  }

  return {
    plate,
    selected,
    next: freeWells(plate.wells, fillingOf(plate, start))[0],
    change,
    add,

    /** Choosing an empty well says where the next tube goes. */
    select(wells: string[]) {
      setSelected(wells)
      const empty = wells.find((well) => !plate.wells.some((each) => each.well === well))
      if (empty) startAt(empty)
    },

    /** Why these scans cannot all be laid out. */
    refusalOf(found: readonly Subject[]): string | null {
      const { plate: now, start: from } = latest.current
      const held = wellsBySubject(now.wells)
      const again = found.find(
        ({ uuid }, index) => held.has(uuid) || found.findIndex((each) => each.uuid === uuid) < index,
      )
      const wells = held.get(again?.uuid ?? '')?.map(({ well }) => well)
      if (again)
        return `${again.code} ${wells ? `já está em ${listSome(wells)}` : 'aparece duas vezes na lista'}.`
      const { left } = layOut(now.wells, found, fillingOf(now, from))
      return left.length > 0 ? `Não há poços livres para ${counted(left.length, 'tubo')}.` : null
    },

    /** Makes the chosen wells controls, or with null empties them. */
    setChosen(kind: ControlKind | null, target?: string | null) {
      const others = plate.wells.filter(({ well }) => !selected.includes(well))
      change({
        ...plate,
        wells: [...others, ...(kind ? selected.map((well) => ({ well, kind, target })) : [])],
      })
      if (!kind && selected[0]) startAt(selected[0])
    },

    /** One more replicate in each chosen well that is empty, as when each target has wells of its own. */
    repeatInChosen({ kind, uuid }: Subject) {
      const empty = selected.filter((well) => !plate.wells.some((each) => each.well === well))
      change({ ...plate, wells: [...plate.wells, ...empty.map((well) => ({ well, kind, uuid }))] })
    },

    layAfresh,

    /** Lays every tube out again around the controls, in the present order and with the present replicates. */
    rearrange() {
      const controls = plate.wells.filter((each) => !holdsSubject(each))
      layAfresh({ ...plate, wells: controls }, [...wellsBySubject(plate.wells).keys(), ...plate.waiting])
    },

    canUndo: steps.length > 1,
    undo() {
      const earlier = steps.at(-2)
      if (!earlier) return
      latest.current.plate = earlier
      setSteps(steps.slice(0, -1))
      setSelected([])
    },
  }
}

export type PlateEditing = ReturnType<typeof usePlate>
