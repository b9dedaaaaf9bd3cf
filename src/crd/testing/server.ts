import { submit } from '../submit.ts'
import { answerTo, type CrdRequest, textsOf } from '../validate.ts'

/** The API server's answer alone, without the remarks that the library adds. */
export async function validate(request: CrdRequest) {
  const texts = textsOf(request)
  return 'crd' in texts ? answerTo(submit(texts)) : texts
}
