import { useLocation, useNavigate } from 'react-router-dom'
import { z } from 'zod'
import { typedFormSchema } from '../../../electron/domain/deposit/drafts.ts'
import { DEPOSIT_TABS, depositLink, type DepositPlace } from '../../ui/deposit-links.ts'

const id = z.coerce.number().int().positive().optional().catch(undefined)

const querySchema = z.object({
  hospedeiro: id,
  amostra: id,
  edit: id,
  aba: z.enum(DEPOSIT_TABS).optional().catch(undefined),
})

const stateSchema = z.object({
  /** Name the forms on screen. A navigation that keeps them keeps what was typed; any other starts afresh. */
  flow: z.string(),
  sampleForm: z.string(),
  /** What the new forms start with. */
  start: z.object({ host: typedFormSchema.optional(), sample: typedFormSchema.optional() }),
})

type FlowState = z.infer<typeof stateSchema>

/** Where the deposit page is. It lives in the address, so that a link or a draft can lead back to it. */
export function useDepositPlace() {
  const { search, state: carried, key } = useLocation()
  const navigate = useNavigate()
  const query = querySchema.parse(Object.fromEntries(new URLSearchParams(search)))
  const state = stateSchema.safeParse(carried).data ?? { flow: key, sampleForm: key, start: {} }
  const place = {
    hostId: query.hospedeiro,
    sampleId: query.amostra,
    tab: query.aba ?? (query.hospedeiro ? 'amostragem' : 'hospedeiro'),
  }
  return {
    ...place,
    ...state,
    editId: query.edit,
    go(to: DepositPlace, changes: Partial<FlowState> = {}) {
      // Drawn at once: a step that started from the place before this one would drop the sample just saved.
      void navigate(depositLink({ ...place, ...to }), {
        replace: true,
        flushSync: true,
        state: { ...state, ...changes },
      })
    },
  }
}

export type DepositFlowPlace = ReturnType<typeof useDepositPlace>
