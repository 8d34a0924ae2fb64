import { boxKey } from '../../../electron/domain/catalogue/identifiers.ts'
import { nthPosition } from '../../../electron/domain/tubes/grid.ts'
import { call } from '../../ui/call.ts'
import { Field, type FieldSet } from '../../ui/form/field.tsx'
import { notifyError } from '../../ui/notify.tsx'

/** In a box whose size is known, `37` becomes the 37th place, row by row, once the person leaves the field. */
export function PositionField({ fields }: { fields: FieldSet }) {
  const typed = (name: string): string => String(fields.values[name] ?? '').trim()

  async function resolveNumber(): Promise<void> {
    const key = boxKey({ freezer: typed('freezer'), rack: typed('rack'), box: typed('box') })
    if (!key || !/^\d+$/.test(typed('box_position'))) return
    const box = (await call('tubes.boxes')).find((other) => other.declared && boxKey(other) === key)
    const position = box && nthPosition(box, Number(typed('box_position')))
    if (position) fields.set({ box_position: position })
  }

  return (
    <div style={{ display: 'contents' }} onBlur={() => void resolveNumber().catch(notifyError)}>
      <Field name="box_position" />
    </div>
  )
}
