model_written: true
title: قراءة الخطط
summary: اعرف ما سيفعله التطبيق قبل أن يفعله، وامنعه من حذف ما يهمّك.
