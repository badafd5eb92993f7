// The formats that users store. Each has:
//   file    its file or folder in a release's stored/
//   write   writes it, with the program if that is who writes the format. Without this, only old releases have the file
//   open    asserts that all of its content has an effect
//   damage  a replacement in its text that leaves it valid, and that `open` must notice
import * as harnessFiles from './harness_files.mjs';
import {hostFiles} from './host_files.mjs';
import * as serverFiles from './server_files.mjs';

export const formats = [...Object.values(harnessFiles), hostFiles, ...Object.values(serverFiles)];
