/** Put the page together, then start the engine. */

import { mountCall } from "./call/panel.js";
import { find } from "./dom.js";
import * as gate from "./gate/panel.js";
import { Lab } from "./lab/lab.js";
import * as logs from "./logs/panel.js";
import { mountAttachments } from "./views/attachments.js";
import { mountComparison } from "./views/comparison.js";
import { mountConversation } from "./views/conversation.js";
import { mountEngineStatus } from "./views/engine-status.js";
import { mountExamples } from "./views/examples.js";
import { mountFading } from "./views/fading.js";
import { mountInstruction } from "./views/instruction.js";
import { mountKeeping } from "./views/keeping.js";
import { mountLearn } from "./views/learn.js";
import { mountLoop } from "./views/loop.js";
import { mountNotice } from "./views/notice.js";
import { mountPointing } from "./views/pointing.js";
import { mountReply } from "./views/reply.js";
import { mountShare } from "./views/share.js";
import { mountTranscript } from "./views/transcript.js";
import { mountUpdate } from "./views/update.js";
import { mountVerdict } from "./views/verdict.js";
import { mountWhy } from "./views/why.js";

const lab = new Lab();
mountEngineStatus(lab);
mountKeeping(lab);

// The instruction can be typed in from the first paint, before this module has run.
const field = find("#instruction", HTMLTextAreaElement);
if (field.value !== field.defaultValue) lab.load({ text: field.value }, "visitor");

for (const mount of [
  mountFading,
  mountNotice,
  mountUpdate,
  mountVerdict,
  mountReply,
  mountComparison,
  mountExamples,
  mountConversation,
  mountTranscript,
  mountAttachments,
  mountLoop,
  mountLearn,
  mountWhy,
  mountInstruction,
  mountCall,
  mountPointing,
  mountShare,
]) {
  mount(lab);
}
gate.mount(find("#gate"), lab);
logs.mount(find("#logs"), lab);
document.documentElement.dataset.script = "running";
