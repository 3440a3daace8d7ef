model_written: true
title: نص الدرس
summary: كل ما يمكن أن يحويه النص.
