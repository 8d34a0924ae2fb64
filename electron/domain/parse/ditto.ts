import { fold } from '../text.ts'

const LONGEST = 20
/** Spares nearly every cell of a sheet the folding. */
const MAY_BE_DITTO = /^(?:i[bdg]|dit|o m|a m|mesm|[^\da-z])/i
const DITTO =
  /^(?:(?:idem|igual|[oa] mesm[oa]|mesm[oa])(?: (?:(?:ao|a) )?(?:anterior|acima|de cima))?\.?|ibidem|ibid\.?|id\.|ditto|-? ?(?:["“”„〃]{1,2}|['’′]{2}|\/\/) ?-?)$/

/** Whether the text is how people write "the same as above". */
export function isDitto(text: string): boolean {
  return text.length <= LONGEST && MAY_BE_DITTO.test(text) && DITTO.test(fold(text))
}
