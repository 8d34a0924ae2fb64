import { useState } from 'react'
import { addressOf, type AnnouncedLab } from '../../../electron/domain/session/paired-lab.ts'
import { useAction, useCall } from '../../ui/use-call.ts'

const LOOK_AGAIN_MS = 2000

interface Options {
  /** The network is asked only while this is true. */
  looking: boolean
  initialCode?: string
  onPaired(outcome: { sameKey: boolean }): void
}

export function usePairing({ looking, initialCode = '', onPaired }: Options) {
  const [picked, setPicked] = useState<AnnouncedLab | null>(null)
  const [typed, setTyped] = useState('')
  const [code, setCode] = useState(initialCode)
  const found = useCall('labs.find', undefined, {
    enabled: looking,
    refetchInterval: LOOK_AGAIN_MS,
    gcTime: 0,
  })
  const action = useAction('labs.pair', { onSuccess: onPaired })

  const answering = found.data ?? []
  // One lost packet must not take the chosen lab off the list.
  const isMissing = picked && !answering.some((lab) => addressOf(lab) === addressOf(picked))
  const labs = isMissing ? [...answering, picked] : answering
  const chosen = typed ? undefined : (picked ?? (labs.length === 1 ? labs[0] : undefined))
  const address = chosen ? addressOf(chosen) : typed

  return {
    labs,
    chosen,
    typed,
    address,
    code,
    action,
    isFirstLook: found.isPending,
    pick(lab: AnnouncedLab | null) {
      setPicked(lab)
      setTyped('')
      action.reset()
    },
    type(text: string) {
      setTyped(text)
      action.reset()
    },
    typeCode(text: string) {
      if (chosen) setPicked(chosen)
      setCode(text)
      action.reset()
    },
    submit: () => action.mutate({ address, code }),
  }
}

export type Pairing = ReturnType<typeof usePairing>
