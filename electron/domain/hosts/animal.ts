import { fold } from '../text.ts'

/** What tells whether two captures are of one animal. */
export interface Capture {
  individual_mark?: string | null
  scientific_name?: string | null
  institution_code?: string | null
  mark_institution?: string | null
  animal_link?: string | null
}

/** A microchip has at least this many digits, which people group as they like. */
const CHIP_DIGITS = 9

/**
 * A band or microchip in one spelling: "AN 7781", "an-07781" and "AN7.781" are all "AN7781". Null where the text is no
 * mark, such as "sem anilha" or "0".
 */
export function markKey(mark: string | null | undefined): string | null {
  if (!mark || !/[1-9]/.test(mark)) return null
  const isChip = mark.replace(/\D/g, '').length >= CHIP_DIGITS
  return (
    fold(mark)
      .toUpperCase()
      .replace(/[^\p{L}\p{N}]+/gu, '-')
      // Between short numbers a gap means something: the toe clips "1-2" are not band "12".
      .replace(isChip ? /-/g : /(?<!\d)-|-(?!\d)|-(?=\d{3})/g, '')
      .replace(/(?<!\d)0+(?=\d)/g, '')
  )
}

/** The institution in whose series the mark is: the one that caught the animal, unless a person named another. */
export function markInstitution(capture: Capture): string {
  return capture.mark_institution || capture.institution_code || ''
}

/**
 * The same text for all captures of one species that carry one institution's mark, such as
 * "UFX:desmodus_rotundus:AN7781". Null for an unmarked capture, which is an animal by itself. Published files hold it.
 * A link that a person made comes before the mark.
 */
export function animalId(capture: Capture): string | null {
  if (capture.animal_link) return capture.animal_link
  const mark = markKey(capture.individual_mark)
  if (mark === null) return null
  const names = [fold(markInstitution(capture)).toUpperCase(), fold(capture.scientific_name ?? '')]
  return [...names, mark].join(':').replaceAll(' ', '_')
}

export function isSameAnimal(capture: Capture, other: Capture): boolean {
  const id = animalId(capture)
  return id !== null && id === animalId(other)
}
